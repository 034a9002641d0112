import { useEffect } from "preact/hooks";
import { ask, showError } from "../api/http";
import { navigate } from "../lib/router";
import { toast } from "../lib/toast";
import type { Uploaded } from "../protocol/messages";
import { loadExtraMessages } from "../text/language";
import { tell } from "../text/phrase";
import { t } from "../text/t";
import { FileButton } from "../ui/FileButton";

const LARGEST_RECORD = 16 * 2 ** 20;

async function replay(file: File): Promise<void> {
  if (file.size > LARGEST_RECORD) throw new Error(t("home.large_record", { file: file.name }));
  await loadExtraMessages().catch(() => {});
  const { code, warnings, warning_phrases } = await ask<Uploaded>("POST", "/api/replays", file);
  navigate(`/replay/${code}`);
  if (warnings.length)
    toast(warnings.map((text, at) => tell(warning_phrases[at], [], text)).join(" "));
}

/** A record opens from the button, or by being dropped anywhere on the page. */
export function OpenRecord() {
  const open = (file?: File) => file && replay(file).catch(showError);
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
    <FileButton tone="quiet" icon="log" onFile={open}>
      {t("home.open_record")}
    </FileButton>
  );
}
