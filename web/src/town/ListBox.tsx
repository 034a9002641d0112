import { useId } from "preact/hooks";
import { t } from "../text/t";
import type { Reading } from "./files/list";

interface Props {
  text: string;
  /** What came of the text, or of the last file if that could not be opened. */
  outcome: Reading | Error | null;
  onInput: (text: string) => void;
}

/** Where a list is pasted or opened, and mended. */
export function ListBox({ text, outcome, onInput }: Props) {
  const id = useId();
  return (
    <div class="scroller list-box">
      <div id={id} role="status">
        {!outcome && <small class="muted">{t("town.list_help")}</small>}
        {outcome instanceof Error ? (
          <p class="warning fault">{outcome.message}</p>
        ) : (
          outcome && (
            <p class={outcome.doubt ? "warning" : "gain"}>{outcome.doubt ?? outcome.summary}</p>
          )
        )}
      </div>
      <textarea
        class="field"
        wrap="off"
        spellcheck={false}
        aria-label={t("town.list")}
        aria-describedby={id}
        aria-invalid={outcome instanceof Error}
        placeholder={t("town.paste")}
        value={text}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </div>
  );
}
