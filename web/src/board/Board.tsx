import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { JAIL, SPACES } from "../protocol/facts";
import type { Beat, Settings, Space, View } from "../protocol/messages";
import { listed, t } from "../text/t";
import type { Player } from "../ui/Name";
import { useFittedNames } from "./fitTileNames";
import { Grounds } from "./Grounds";
import { noteOf, placeOf, SIDES } from "./spaces";
import { Tile, type TileProps } from "./Tile";
import { Tokens } from "./Tokens";

interface Props {
  view: View;
  players: Player[];
  rules: Settings;
  /** The beat being animated. */
  beat?: Beat | null;
  lit?: number[];
  /** Landings by space, shown in place of prices. */
  landings?: number[];
  /** Larger than its area, which then scrolls and follows whoever moves. */
  zoomed?: boolean;
  /** With a town behind the stage, in place of plain felt. */
  scenic?: boolean;
  /** Owned deeds show only their owner, in a position that the engine has not seen. */
  noRents?: boolean;
  onPick: (space: number) => void;
  /** The stage. */
  children: ComponentChildren;
}

const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The board is told what to show, and knows no rules. It is one tab stop, walked by arrow keys. */
export function Board(props: Props) {
  const { view, players, rules, beat, lit, landings, zoomed, scenic, onPick, children } = props;
  const tiles = useRef<HTMLFieldSetElement>(null);
  useFittedNames(tiles);
  const followed = view.players[view.turn]?.at;
  useLayoutEffect(() => {
    if (!zoomed) return;
    const tile = tiles.current?.querySelector<HTMLElement>(`[data-space="${followed}"]`);
    const area = tiles.current?.closest(".board-area");
    if (!tile || !area) return;
    area.scrollTo({
      left: tile.offsetLeft + (tile.offsetWidth - area.clientWidth) / 2,
      top: tile.offsetTop + (tile.offsetHeight - area.clientHeight) / 2,
      behavior: beat?.ms ? "smooth" : "instant",
    });
  }, [zoomed, followed]);
  const [focused, setFocused] = useState(0);
  const pick = (event: MouseEvent) => {
    const space = (event.target as Element).closest<HTMLElement>(".tile")?.dataset.space;
    if (space) onPick(Number(space));
  };
  const walk = (event: KeyboardEvent) => {
    const from = (event.target as HTMLElement).dataset.space;
    if (!from || !(event.key in ARROWS)) return;
    event.preventDefault();
    event.stopPropagation();
    const next = neighbour(Number(from), ARROWS[event.key]);
    setFocused(next);
    (event.currentTarget as Element).querySelector<HTMLElement>(`[data-space="${next}"]`)?.focus();
  };
  // Jail gets far more than any other space, and would wash the rest out.
  const busiest = Math.max(1, ...(landings ?? []).filter((_, space) => space !== JAIL));
  const tiled = SPACES.map((space) => {
    const deed = view.deeds[space.index];
    return (
      <SteadyTile
        key={space.index}
        space={space}
        deed={deed}
        noRent={props.noRents}
        percent={deed && view.rent_percent}
        owner={landings ? undefined : players[deed?.owner]}
        note={landings ? String(landings[space.index]) : noteOf(space, view, rules)}
        visitors={visitorsOf(space, view, players)}
        lit={lit?.includes(space.index) ?? false}
        heat={landings && Math.min(1, landings[space.index] / busiest)}
        focusable={space.index === focused}
      />
    );
  });
  return (
    <div class={`board-area ${zoomed ? "zoomed" : ""}`}>
      <div class={`board ${landings ? "heated" : ""}`}>
        <Grounds view={view} bare={!scenic} />
        <div class={`stage ${scenic ? "scenic" : ""}`}>{children}</div>
        <fieldset
          ref={tiles}
          class="tiles"
          aria-label={t("setting.board")}
          onClick={pick}
          onKeyDown={walk}
        >
          {SIDES.map((side, at) => [
            tiled[10 * at],
            <div key={side} class={`tile-row ${side}`}>
              {tiled.slice(10 * at + 1, 10 * at + 10)}
            </div>,
          ])}
        </fieldset>
        <Tokens view={view} players={players} beat={beat} />
      </div>
    </div>
  );
}

/** Compares by value: each update brings new objects, though most tiles have not changed. */
function SteadyTile(props: TileProps) {
  const looks = JSON.stringify({ ...props, space: 0 });
  return useMemo(() => <Tile {...props} />, [looks]);
}

function visitorsOf(space: Space, view: View, players: Player[]): string {
  const here = view.players.flatMap(({ at, out, jail }, seat) =>
    at === space.index && !out
      ? [jail === null ? players[seat].name : t("tile.prisoner", { name: players[seat].name })]
      : [],
  );
  return here.length ? t("tile.here", { names: listed(here) }) : "";
}

function neighbour(from: number, [down, right]: [number, number]): number {
  const { row, column } = placeOf(from);
  const next = SPACES.find(({ index }) => {
    const place = placeOf(index);
    return place.row === row + down && place.column === column + right;
  });
  return next?.index ?? from;
}
