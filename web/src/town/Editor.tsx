import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Town } from "../protocol/messages";
import type { Board } from "../text/board";
import { language } from "../text/language";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { FileButton } from "../ui/FileButton";
import { Segments } from "../ui/fields";
import { type Reading, readList } from "./files/list";
import { openList } from "./files/open";
import { workbookOf } from "./files/save";
import { Unreadable } from "./files/unreadable";
import { ListBox } from "./ListBox";
import { NameFields } from "./NameFields";
import { DEEDS, faultOf, townOf } from "./names";
import { Preview } from "./Preview";

/** What was typed outlives the sheet, which a stray tap can close. */
let unfinished: { from: string; draft: Town; text: string } | null = null;

export default function Editor(props: { from: Board; onUse: (town: Town) => void }) {
  const from = JSON.stringify(props.from);
  const kept = unfinished?.from === from ? unfinished : null;
  const [draft, setDraft] = useState(kept?.draft ?? townOf(props.from));
  const [text, setText] = useState(kept?.text ?? "");
  const [listing, setListing] = useState(false);
  const [unopened, setUnopened] = useState<Error | null>(null);
  const [lit, setLit] = useState(DEEDS[0]);
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    unfinished = { from, draft, text };
  }, [from, draft, text]);

  const read = useMemo(
    () => (listing ? attempt(text, draft) : null),
    [listing, text, draft, language.value],
  );
  const found = read instanceof Error ? null : read;
  const showList = (list: string) => {
    setText(list);
    setUnopened(null);
    setListing(true);
  };
  const open = (file?: File) =>
    file &&
    openList(file).then(showList, (error) => {
      setUnopened(error instanceof Unreadable ? error : new Error(t("town.unknown_file")));
      setListing(true);
    });
  const drag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // Otherwise the home page would open the dropped file as a record.
    event.stopPropagation();
    if (event.type === "drop") open(event.dataTransfer.files[0]);
  };
  const focus = (query: string) => root.current?.querySelector<HTMLElement>(query)?.focus();
  const pick = (deed: number) => {
    setLit(deed);
    focus(`[data-deed="${deed}"] input`);
  };
  const ifSound = (use: (town: Town) => void) => () => {
    if ([draft.name, ...Object.values(draft.spaces)].some(faultOf)) focus('[aria-invalid="true"]');
    else use(townOf(draft));
  };
  const take = () => {
    if (found) setDraft(found.town);
    setListing(false);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a button opens a file too
    <div ref={root} class="town" onDragOver={drag} onDrop={drag}>
      <Preview board={found?.town ?? draft} lit={lit} onPick={pick} />
      <div class="town-form">
        <Segments
          label={t("town.way")}
          choices={[
            [false, t("town.by_hand")],
            [true, t("town.by_list")],
          ]}
          value={listing}
          onChange={setListing}
        />
        {listing ? (
          <ListBox text={text} outcome={unopened ?? read} onInput={showList} />
        ) : (
          <NameFields town={draft} onChange={setDraft} onVisit={setLit} onList={showList} />
        )}
        <div class="row town-actions">
          {listing ? (
            <FileButton icon="log" onFile={open}>
              {t("town.open")}
            </FileButton>
          ) : (
            <Button icon="download" onClick={ifSound(download)}>
              {t("town.save")}
            </Button>
          )}
          <Button
            tone="main"
            refusal={listing && !found ? t("town.no_list_yet") : null}
            onClick={listing ? take : ifSound(props.onUse)}
          >
            {t(listing ? "town.take" : "town.use")}
          </Button>
        </div>
      </div>
    </div>
  );
}

function attempt(text: string, onto: Town): Reading | Unreadable | null {
  try {
    return text.trim() ? readList(text, onto) : null;
  } catch (error) {
    if (error instanceof Unreadable) return error;
    throw error;
  }
}

function download(town: Town): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(workbookOf(town));
  link.download = `${town.name || t("picker.unnamed")}.xlsx`;
  link.click();
  // Safari reads the file only after its question has been answered.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
