import { useState } from "preact/hooks";
import { showError } from "../api/http";
import { t } from "../text/t";

interface Props {
  name: string;
  label?: string;
  onRename: (name: string) => Promise<unknown>;
}

/** Saves on Enter, or on leaving the field. */
export function NameField({ name, label, onRename }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  const save = async () => {
    if (typed === null) return;
    await onRename(typed).then(() => setTyped(null), showError);
  };
  return (
    <label class="row name-field">
      <span>{label ?? t("ui.your_name")}</span>
      <input
        class="field grow"
        dir="auto"
        autocomplete="nickname"
        value={typed ?? name}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && save()}
        onBlur={save}
      />
    </label>
  );
}
