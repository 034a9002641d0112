import { useEffect, useRef, useState } from "preact/hooks";
import { setOf } from "../board/spaces";
import { t } from "../text/t";
import { type Cell, columnsOf, filled, isShort, letterOf } from "./files/grid";
import { withoutHeadings } from "./files/likeliest";
import { inOrder, placesOf, type Reading, runsDown } from "./files/reading";

const STEPS: Record<string, [down: number, across: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** A file's grid, in which the host taps the column or the cells that hold the names. */
export function Cells(props: { reading: Reading; onPick: (picked: Cell[]) => void }) {
  const { rows, picked } = props.reading;
  const columns = columnsOf(rows).filter((column) => filled(column).length);
  const spaces = placesOf(rows, picked)?.spaces ?? [];
  // The grid is one stop for the Tab key, and the arrow keys move within it.
  const [visited, setVisited] = useState<Cell | null>(null);
  const stop = visited && rows.flat().includes(visited) ? visited : (picked[0] ?? columns[0][0]);

  const frame = useRef<HTMLDivElement>(null);
  // On a phone the marked column may lie off to the side.
  useEffect(() => {
    const marked = frame.current?.querySelector('th [aria-pressed="true"]');
    marked?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [rows]);

  const pick = (cells: Cell[]) => props.onPick(inOrder(rows, cells, runsDown(picked)));
  const isOn = (cells: Cell[]) => cells.some((cell) => picked.includes(cell));
  const toggle = (cells: Cell[], added = cells) =>
    pick(isOn(cells) ? picked.filter((cell) => !cells.includes(cell)) : [...picked, ...added]);
  const pickLine = (line: Cell[]) => {
    const names = filled(withoutHeadings(rows, line));
    if (isShort(rows)) toggle(line, names);
    else pick(names);
  };
  return (
    <div ref={frame} class="cells">
      <table aria-label={t("town.cells")} onKeyDown={step}>
        <thead>
          <tr>
            <td />
            {columns.map((cells) => {
              const column = letterOf(cells[0].column);
              return (
                <th key={column} scope="col">
                  <button
                    type="button"
                    tabIndex={-1}
                    aria-label={t("town.column", { column })}
                    aria-pressed={isOn(cells)}
                    onClick={() => pickLine(cells)}
                  >
                    {column}
                  </button>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, at) => (
            <tr key={row[0].line}>
              <th scope="row">
                {isShort(rows) ? (
                  <button
                    type="button"
                    tabIndex={-1}
                    aria-label={t("town.line", { line: row[0].line })}
                    onClick={() => pickLine(row)}
                  >
                    {row[0].line}
                  </button>
                ) : (
                  row[0].line
                )}
              </th>
              {columns.map(({ [at]: cell }) => {
                const space = spaces[picked.indexOf(cell)];
                return (
                  <td key={cell.column}>
                    <button
                      type="button"
                      tabIndex={cell === stop ? 0 : -1}
                      data-set={space === undefined ? undefined : setOf(space)}
                      aria-label={cell.text ? undefined : t("town.empty_cell")}
                      aria-pressed={picked.includes(cell)}
                      onFocus={() => setVisited(cell)}
                      onClick={() => toggle([cell])}
                    >
                      <bdi>{cell.text}</bdi>
                    </button>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function step(event: KeyboardEvent): void {
  const cell = (event.target as Element).closest<HTMLTableCellElement>("td, th");
  if (!cell || !(event.key in STEPS)) return;
  event.preventDefault();
  const [down, across] = STEPS[event.key];
  const row = cell.closest("table")?.rows[(cell.closest("tr")?.rowIndex ?? 0) + down];
  row?.cells[cell.cellIndex + across]?.querySelector("button")?.focus();
}
