import { useId } from "preact/hooks";
import { t } from "../text/t";

interface Props {
  text: string;
  /** Why the text, or the last file, could not be read. */
  fault: string;
  opening: boolean;
  onInput: (text: string, pasted: boolean) => void;
}

/** Where a list is pasted or opened, and mended. */
export function ListBox({ text, fault, opening, onInput }: Props) {
  const id = useId();
  return (
    <div class="scroller list-box">
      <div id={id} role="status">
        {fault ? (
          <p class="warning fault">{fault}</p>
        ) : (
          <small class="muted">{t(opening ? "picker.loading" : "town.list_help")}</small>
        )}
      </div>
      <textarea
        class="field"
        wrap="off"
        spellcheck={false}
        aria-label={t("town.list")}
        aria-describedby={id}
        aria-invalid={!!fault}
        placeholder={t("town.paste")}
        value={text}
        onInput={({ currentTarget, inputType }) =>
          onInput(currentTarget.value, inputType === "insertFromPaste")
        }
      />
    </div>
  );
}
