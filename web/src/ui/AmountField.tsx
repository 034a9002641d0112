import { currencySign, readAmount } from "../text/money";

interface Props {
  label: string;
  typed: string;
  placeholder?: string;
  disabled?: boolean;
  /** A plain number, with no currency sign. */
  count?: boolean;
  /** It reads as an amount, but was refused. */
  invalid?: boolean;
  onType: (typed: string) => void;
  onEnter?: () => void;
  onLeave?: () => void;
}

export function AmountField({ label, typed, placeholder, disabled, count, invalid, ...on }: Props) {
  const { sign, after } = currencySign();
  return (
    <label class={`field amount ${after ? "sign-after" : ""}`}>
      {!count && <span aria-hidden="true">{sign}</span>}
      <input
        aria-label={label}
        aria-invalid={invalid || (typed.trim() !== "" && readAmount(typed) === null)}
        inputMode="numeric"
        autocomplete="off"
        value={typed}
        placeholder={placeholder}
        disabled={disabled}
        onInput={(event) => on.onType(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && on.onEnter?.()}
        onBlur={on.onLeave}
      />
    </label>
  );
}
