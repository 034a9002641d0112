import type { ComponentChildren } from "preact";
import { useId, useReducer } from "preact/hooks";

export type Choices<T> = readonly (readonly [T, string])[];

interface Field<T> {
  label: string;
  value: T;
  onChange: (value: T) => unknown;
  disabled?: boolean;
}

/** Renders again after a change, so that a control goes back if the server refuses it. */
function useChange<T>(onChange: (value: T) => unknown) {
  const [, redraw] = useReducer<number, void>((drawn) => drawn + 1, 0);
  return async (value: T) => {
    await onChange(value);
    redraw();
  };
}

export function Segments<T>(props: Field<T> & { choices: Choices<T> }) {
  const name = useId();
  const change = useChange(props.onChange);
  return (
    <fieldset class="segments" aria-label={props.label} disabled={props.disabled}>
      {props.choices.map(([value, text]) => (
        <label key={text}>
          <input
            type="radio"
            name={name}
            checked={value === props.value}
            onChange={() => change(value)}
          />
          {text}
        </label>
      ))}
    </fieldset>
  );
}

export function Select<T>(props: Field<T> & { choices: Choices<T> }) {
  const change = useChange(props.onChange);
  return (
    <select
      class="field"
      aria-label={props.label}
      disabled={props.disabled}
      value={props.choices.findIndex(([value]) => value === props.value)}
      onChange={(event) => change(props.choices[Number(event.currentTarget.value)][0])}
    >
      {props.choices.map(([, text], at) => (
        <option key={at} value={at}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Switch({ label, value, onChange, disabled }: Field<boolean>) {
  return (
    <button
      type="button"
      class="switch"
      role="switch"
      aria-label={label}
      aria-checked={value}
      disabled={disabled}
      onClick={() => onChange(!value)}
    />
  );
}

interface SettingProps {
  name: ComponentChildren;
  help?: ComponentChildren;
  /** Its control is a switch, which a click on the label also toggles. */
  toggles?: boolean;
  children: ComponentChildren;
}

/** A setting's name and line of help, beside its control. */
export function Setting(props: SettingProps) {
  const Row = props.toggles ? "label" : "div";
  return (
    <Row class="setting">
      <span>
        <b>{props.name}</b>
        {props.help && <small class="muted">{props.help}</small>}
      </span>
      {props.children}
    </Row>
  );
}

export function Toggle(props: Field<boolean> & { help?: string }) {
  return (
    <Setting toggles name={props.label} help={props.help}>
      <Switch {...props} />
    </Setting>
  );
}
