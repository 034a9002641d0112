import { useState } from "preact/hooks";
import { readAmount } from "../text/money";
import { AmountField } from "../ui/AmountField";

interface Props {
  label: string;
  value: number;
  onChange: (value: number) => void;
  onEnter?: () => void;
}

/** An amount that counts as it is typed. The first key replaces what was there. */
export function Amount({ label, value, onChange, onEnter }: Props) {
  const [typed, setTyped] = useState<{ text: string; value: number } | null>(null);
  const type = (text: string) => {
    const amount = text.trim() ? (readAmount(text) ?? value) : 0;
    setTyped({ text, value: amount });
    onChange(amount);
  };
  return (
    <div class="live-amount" onFocusIn={(event) => (event.target as HTMLInputElement).select()}>
      <AmountField
        label={label}
        typed={typed?.value === value ? typed.text : String(value)}
        onType={type}
        onEnter={onEnter}
        onLeave={() => setTyped(null)}
      />
    </div>
  );
}
