import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ask, requestId } from "../api/http";
import { navigate } from "../lib/router";
import { toast } from "../lib/toast";
import { LARGEST_RECORD } from "../protocol/facts";
import type { Uploaded } from "../protocol/messages";
import { tell } from "../text/phrase";
import { t } from "../text/t";
import { FileButton } from "../ui/FileButton";
import { Sheet } from "../ui/Sheet";

async function replay(file: File): Promise<void> {
  if (file.size > LARGEST_RECORD) throw new Error(t("me.large_record", { file: file.name }));
  const { code, warnings, warning_phrases } = await ask<Uploaded>(
    "POST",
    `/api/replays?request=${requestId()}`,
    file,
  );
  navigate(`/replay/${code}`);
  if (warnings.length)
    toast(warnings.map((text, at) => tell(warning_phrases[at], [], text)).join(" "));
}

/** A record opens from the button, or by being dropped anywhere on the page. */
export function OpenRecord() {
  const state = useSignal<"opening" | Error | null>(null);
  const open = async (file?: File) => {
    if (!file || state.value === "opening") return;
    state.value = "opening";
    state.value = await replay(file).then(
      () => null,
      (error: Error) => error,
    );
  };
  const failure = state.value instanceof Error && state.value;
  useEffect(() => {
    const stop = new AbortController();
    const take = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") open(event.dataTransfer.files[0]);
    };
    addEventListener("dragover", take, { signal: stop.signal });
    addEventListener("drop", take, { signal: stop.signal });
    return () => stop.abort();
  }, []);
  return (
    <>
      <FileButton icon="log" onFile={open}>
        <span aria-live="polite">
          {state.value === "opening" ? t("me.opening") : t("me.open_record")}
        </span>
      </FileButton>
      {failure && (
        <Sheet
          title={t("me.open_record")}
          onClose={() => {
            state.value = null;
          }}
        >
          <p role="alert">{failure.message}</p>
        </Sheet>
      )}
    </>
  );
}
