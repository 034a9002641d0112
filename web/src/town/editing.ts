// The editor's steps. A list goes from text, by its grid if there is a doubt, to the names.
import type { Town } from "../protocol/messages";
import { t } from "../text/t";
import { type Draft, draftOver, finished, withList } from "./draft";
import { doubtsOf, miscount } from "./files/doubts";
import type { Grid } from "./files/grid";
import { likeliest } from "./files/likeliest";
import { isGuessed, type TextFile, textOf } from "./files/open";
import { listOf, type Reading } from "./files/reading";
import { readText } from "./files/text";
import { Unreadable } from "./files/unreadable";

/** A list that was pasted or opened, and how it is read. */
export interface Opened {
  grids: Grid[];
  workbook: boolean;
  /** The file that the text is from. */
  file?: TextFile;
  reading: Reading;
}

export interface Editing {
  step: "names" | "text" | "grid";
  /** What was typed by hand. It stays as it is under a list, for the way back. */
  draft: Draft;
  text: string;
  /** Why the text or file could not be read. */
  fault: string;
  opened: Opened | null;
  /** The draft with a list's names. `stationsLast` is null unless there are 28. */
  listed: { draft: Draft; stationsLast: boolean | null } | null;
}

export function start(draft: Draft): Editing {
  return {
    step: "names",
    draft,
    text: "",
    fault: "",
    opened: null,
    listed: null,
  };
}

/** Everything that keeps a list from going straight to the board. */
export function questionsOf({ grids, workbook, file, reading }: Opened): string[] {
  return [
    miscount(reading),
    isGuessed(file) && t("town.doubt_letters"),
    workbook && grids.length > 1 && t("town.doubt_sheet", { count: grids.length }),
    ...doubtsOf(reading),
  ].filter((question) => typeof question === "string");
}

/** Keeps the names of the last list as if they were typed, so that the next one adds to them. */
export function withoutList(state: Editing): Editing {
  const { draft, listed } = state;
  const kept = listed ? draftOver(draft.base, finished(listed.draft)) : draft;
  return { ...state, draft: kept, listed: null, opened: null };
}

export function withFile(state: Editing, content: Grid[] | TextFile): Editing {
  if (!Array.isArray(content)) return withText(state, textOf(content), content);
  return attempt(state, (fresh) => withGrids(fresh, content, true));
}

export function withText(state: Editing, text: string, file?: TextFile): Editing {
  return attempt({ ...state, text }, (fresh) => {
    const read = readText(text);
    if (Array.isArray(read)) return withGrids(fresh, read, false, file);
    const draft = draftOver(finished(fresh.draft), read);
    return { ...fresh, step: "names", listed: { draft, stationsLast: null } };
  });
}

function withGrids(state: Editing, all: Grid[], workbook: boolean, file?: TextFile): Editing {
  const grids = all.filter(({ rows }) => rows.length);
  const opened = { grids, workbook, file, reading: likeliest(grids) };
  return questionsOf(opened).length ? { ...state, step: "grid", opened } : onBoard(state, opened);
}

function attempt(state: Editing, read: (fresh: Editing) => Editing): Editing {
  const fresh = { ...withoutList(state), fault: "" };
  try {
    return read(fresh);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { ...fresh, step: "text", fault: error.message };
  }
}

export function guessedAgain(
  state: Editing,
  opened: Opened,
  grid: Grid,
  parted?: boolean,
): Editing {
  return attempt(state, () => ({
    ...state,
    opened: { ...opened, reading: likeliest([grid], parted) },
  }));
}

export function onBoard(state: Editing, opened: Opened): Editing {
  const list = listOf(opened.reading);
  if (!list) return state;
  const listed = { draft: withList(state.draft, list), stationsLast: list.stationsLast };
  return { ...state, step: "names", opened, listed };
}

export function back(state: Editing): Editing {
  const steps = { names: state.opened ? "grid" : "text", grid: "text", text: "names" } as const;
  return { ...state, step: steps[state.step], listed: null };
}

/** What the board shows. It follows the host's taps in the grid. */
export function previewed(state: Editing): Town {
  const shown = state.step === "grid" && state.opened ? onBoard(state, state.opened) : state;
  return finished(shown.listed?.draft ?? shown.draft);
}
