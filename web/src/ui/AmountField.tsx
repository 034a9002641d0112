import { readAmount } from "../app/money";
import { prefs } from "../app/prefs";

interface Props {
  says: string;
  typed: string;
  placeholder?: string;
  disabled?: boolean;
  /** It reads as an amount, but was refused. */
  invalid?: boolean;
  onType: (typed: string) => void;
  onEnter?: () => void;
  onLeave?: () => void;
}

export const NOT_AN_AMOUNT = "Type a whole amount, such as 150.";

export function AmountField({ says, typed, placeholder, disabled, invalid, ...on }: Props) {
  return (
    <label class="field amount">
      <span aria-hidden="true">{prefs.value.currency}</span>
      <input
        aria-label={says}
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
