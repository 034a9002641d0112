import { signal } from "@preact/signals";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { CommandRefused } from "../protocol/messages";
import { readAmount } from "../text/money";
import { reasonOf } from "../text/phrase";
import { t } from "../text/t";
import { AmountField } from "../ui/AmountField";

interface Slip {
  /** Null if what was typed is no amount. */
  refusal: CommandRefused | null;
  show: () => void;
}

/** The amounts that are typed but could not be saved, by field. No game starts while there is one. */
export const slips = signal<Record<string, Slip | undefined>>({});

interface Props {
  label: string;
  disabled: boolean;
  value: number;
  count?: boolean;
  /** Gives the refusal, if there is one. */
  onChange: (value: number) => Promise<CommandRefused | null>;
}

/** Saves on Enter, or on leaving the field. What cannot be saved stays, with the reason. */
export function AmountSetting({ label, disabled, value, count, onChange }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const show = () => {
    for (const fold of document.querySelectorAll("details"))
      fold.open ||= fold.contains(box.current);
    box.current?.scrollIntoView({ block: "center" });
    box.current?.querySelector("input")?.focus();
  };
  const note = (slip?: Slip) => {
    slips.value = { ...slips.value, [id]: slip };
  };
  const type = (text: string | null) => {
    setTyped(text);
    note();
  };
  useEffect(() => () => type(null), [disabled]);
  const save = async () => {
    if (typed === null) return;
    const amount = readAmount(typed);
    const refusal = amount === null ? null : await onChange(amount);
    const saved = amount !== null && !refusal;
    note(saved ? undefined : { refusal, show });
    if (saved) setTyped((now) => (now === typed ? null : now));
  };
  const slip = slips.value[id];
  return (
    <>
      <div ref={box}>
        <AmountField
          label={label}
          count={count}
          disabled={disabled}
          invalid={slip !== undefined}
          typed={typed ?? String(value)}
          onType={type}
          onEnter={save}
          onLeave={save}
        />
      </div>
      {slip && (
        <p class="warning mistyped" role="alert">
          {reasonOf(slip.refusal) ||
            t(count ? "lobby.not_a_number" : "lobby.not_an_amount", { setting: label })}
        </p>
      )}
    </>
  );
}
