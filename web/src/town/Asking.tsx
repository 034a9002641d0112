import { t } from "../text/t";
import { Select, Toggle } from "../ui/fields";
import { Scroller } from "../ui/Scroller";
import { Cells } from "./Cells";
import { type Opened, questionsOf } from "./editing";
import { miscount } from "./files/doubts";
import type { Grid } from "./files/grid";
import { apart } from "./files/marks";
import { isGuessed, LEGACY, type TextFile, textOf } from "./files/open";
import { inOrder, type Reading, runsDown } from "./files/reading";
import type { Division } from "./files/text";

interface Props {
  opened: Opened;
  onRead: (reading: Reading) => void;
  /** Asks for the likeliest reading of one grid. */
  onGuess: (grid: Grid, parted?: boolean) => void;
  onDecode: (file: TextFile) => void;
}

/** A list as its grid, with the likeliest reading marked and the doubts named. */
export function Asking({ opened, onRead, onGuess, onDecode }: Props) {
  const { grids, workbook, file, reading } = opened;
  const { source, parted, rows, picked } = reading;
  const down = inOrder(rows, picked, true);
  const across = inOrder(rows, picked, false);
  const fits = !miscount(reading);
  return (
    <div class="asking">
      <div class="stack">
        {(grids.length > 1 || isGuessed(file)) && (
          <div class="row">
            {grids.length > 1 && (
              <Select
                label={t(workbook ? "town.sheet" : "town.division")}
                choices={grids.map(
                  (grid) =>
                    [grid, workbook ? grid.name : t(`town.by.${grid.name as Division}`)] as const,
                )}
                value={source}
                onChange={(grid) => onGuess(grid)}
              />
            )}
            {isGuessed(file) && (
              <Select
                label={t("town.letters")}
                choices={LEGACY.map((encoding) => [encoding, sampleOf(file, encoding)] as const)}
                value={file.encoding}
                onChange={(encoding) => onDecode({ ...file, encoding })}
              />
            )}
          </div>
        )}
        {apart(source) && (
          <Toggle label={t("town.part")} value={parted} onChange={(on) => onGuess(source, on)} />
        )}
      </div>
      <Cells reading={reading} onPick={(cells) => onRead({ ...reading, picked: cells })} />
      <Scroller label={t("town.doubts")} class="doubts">
        <div role="status">
          {fits && <b>{t("town.marked", { count: picked.length })}</b>}
          {questionsOf(opened).map((question, at) => (
            <p key={question} class={at || fits ? "warning" : "warning fault"}>
              {question}
            </p>
          ))}
        </div>
        {down.some((cell, at) => cell !== across[at]) && (
          <Toggle
            label={t("town.down")}
            value={runsDown(picked)}
            onChange={(on) => onRead({ ...reading, picked: on ? down : across })}
          />
        )}
      </Scroller>
    </div>
  );
}

/** People know their streets' spelling, and not the names of encodings. */
function sampleOf(file: TextFile, encoding: string): string {
  const words = textOf({ ...file, encoding }).match(/\w*[^\0-\x7f][^\s,;"]*/g) ?? [];
  return [...new Set(words)].slice(0, 3).join(", ").slice(0, 60);
}
