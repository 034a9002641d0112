import { useEffect, useRef, useState } from "preact/hooks";
import { kept } from "../api/savedHostChoices";
import { toast } from "../lib/toast";
import type { Town } from "../protocol/messages";
import type { Board } from "../text/board";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { FileButton } from "../ui/FileButton";
import { Toggle } from "../ui/fields";
import { Asking } from "./Asking";
import { type Draft, finished, firstDraft, withStations } from "./draft";
import * as edit from "./editing";
import { miscount } from "./files/doubts";
import { openFile } from "./files/open";
import { Unreadable } from "./files/unreadable";
import { ListBox } from "./ListBox";
import { FactFields, NameFields } from "./NameFields";
import { DEEDS, faultOf } from "./names";
import { Preview } from "./Preview";

/** What was typed outlives the sheet, which a stray tap can close. */
let unfinished: { from: string; state: edit.Editing } | null = null;

export default function Editor(props: { from: Board; onUse: (town: Town) => void }) {
  const from = JSON.stringify(props.from);
  const [state, setState] = useState(() =>
    unfinished?.from === from
      ? unfinished.state
      : edit.start(firstDraft(props.from, kept("board"))),
  );
  const [opening, setOpening] = useState(false);
  const [lit, setLit] = useState(DEEDS[0]);
  const root = useRef<HTMLDivElement>(null);
  const form = useRef<HTMLDivElement>(null);
  const { step, opened, listed } = state;
  const draft = listed?.draft ?? state.draft;
  useEffect(() => {
    unfinished = { from, state };
  }, [from, state]);
  // The button that led to this step has gone, and the focus with it.
  useEffect(() => form.current?.focus(), [step, !listed]);

  const open = async (file?: File) => {
    if (!file) return;
    setOpening(true);
    setState((now) => ({ ...edit.withoutList(now), step: "text", fault: "" }));
    try {
      const content = await openFile(file);
      setState((now) => edit.withFile(now, content));
    } catch (error) {
      const fault = error instanceof Unreadable ? error.message : t("ui.not_loaded");
      setState((now) => ({ ...now, fault }));
    }
    setOpening(false);
  };
  const drag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // Otherwise the home page would open the dropped file as a record.
    event.stopPropagation();
    if (event.type === "drop") open(event.dataTransfer.files[0]);
  };
  const paste = (event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.trim().split(/[\n\t;,]/).length < 10) return;
    event.preventDefault();
    setState(edit.withText(state, text));
  };
  const focus = (query: string) => root.current?.querySelector<HTMLElement>(query)?.focus();
  const pick = (deed: number) => {
    setLit(deed);
    focus(`[data-deed="${deed}"] input`);
  };
  const ifSound = (use: (town: Town) => unknown) => () => {
    if ([draft.name, ...Object.values(draft.spaces)].some(faultOf)) focus('[aria-invalid="true"]');
    else use(finished(draft));
  };
  const change = (next: Draft) =>
    setState({ ...state, ...(listed ? { listed: { ...listed, draft: next } } : { draft: next }) });
  const putStations = (stationsLast: boolean) => {
    const spaces = withStations(draft.spaces, stationsLast);
    setState({ ...state, listed: { stationsLast, draft: { ...draft, spaces } } });
  };

  const back = (
    <Button icon="left" label={t("town.back")} onClick={() => setState(edit.back(state))} />
  );
  const facts = <FactFields draft={draft} onChange={change} />;
  const steps = {
    names: (
      <>
        <div key={!listed} class="scroller stack" onPaste={paste}>
          {listed ? (
            <small>{t("town.check")}</small>
          ) : (
            <Button icon="log" onClick={() => setState({ ...state, step: "text" })}>
              {t("town.by_list")}
            </Button>
          )}
          {listed && listed.stationsLast !== null && (
            <Toggle
              label={t("town.stations_last")}
              value={listed.stationsLast}
              onChange={putStations}
            />
          )}
          {!listed && facts}
          <NameFields draft={draft} onChange={change} onVisit={setLit} />
          {listed && facts}
        </div>
        <div class="row town-actions">
          {listed && back}
          <Button icon="download" label={t("town.save")} onClick={ifSound(download)} />
          <Button tone="main" onClick={ifSound(props.onUse)}>
            {t("town.use")}
          </Button>
        </div>
      </>
    ),
    text: (
      <>
        <ListBox
          text={state.text}
          fault={state.fault}
          opening={opening}
          onInput={(text, pasted) =>
            setState(
              pasted ? edit.withText(state, text) : { ...state, text, opened: null, fault: "" },
            )
          }
        />
        <div class="row town-actions">
          {back}
          <FileButton onFile={open}>{t("town.open")}</FileButton>
          <Button
            tone="main"
            refusal={state.text.trim() ? null : t("town.no_list_yet")}
            onClick={() =>
              setState(
                opened && !opened.workbook
                  ? { ...state, step: "grid" }
                  : edit.withText(state, state.text),
              )
            }
          >
            {t("town.next")}
          </Button>
        </div>
      </>
    ),
    grid: opened && (
      <>
        <Asking
          opened={opened}
          onRead={(reading) => setState({ ...state, opened: { ...opened, reading } })}
          onGuess={(grid, parted) => setState(edit.guessedAgain(state, opened, grid, parted))}
          onDecode={(file) => setState(edit.withFile(state, file))}
        />
        <div class="row town-actions">
          {back}
          <Button
            tone="main"
            refusal={miscount(opened.reading)}
            onClick={() => setState(edit.onBoard(state, opened))}
          >
            {t("town.show")}
          </Button>
        </div>
      </>
    ),
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a button opens a file too
    <div ref={root} class="town" data-step={step} onDragOver={drag} onDrop={drag}>
      <Preview board={edit.previewed(state)} lit={lit} onPick={pick} />
      <div key={step} ref={form} class="town-form" tabIndex={-1}>
        {steps[step]}
      </div>
    </div>
  );
}

async function download(town: Town): Promise<void> {
  const saver = await import("./files/save").catch(() => toast(t("ui.not_loaded")));
  if (!saver) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await saver.workbookOf(town));
  link.download = `${town.name || t("picker.unnamed")}.xlsx`;
  link.click();
  // Safari reads the file only after its question has been answered.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
