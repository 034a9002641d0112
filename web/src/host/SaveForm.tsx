import { useEffect, useRef } from "preact/hooks";
import { t } from "../text/t";
import { Button } from "../ui/Button";

interface Props {
  label: string;
  value: string;
  onInput: (typed: string) => void;
  onSave: () => unknown;
}

/** The text that a switch needs before it can be on. */
export function SaveForm({ label, value, onInput, onSave }: Props) {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), []);
  const save = (event: Event) => {
    event.preventDefault();
    onSave();
  };
  return (
    <form class="row" onSubmit={save}>
      <input
        ref={field}
        class="field grow"
        aria-label={label}
        placeholder={label}
        autocomplete="off"
        autocapitalize="none"
        spellcheck={false}
        maxLength={200}
        required
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <Button submit tone="main">
        {t("hosting.save")}
      </Button>
    </form>
  );
}
