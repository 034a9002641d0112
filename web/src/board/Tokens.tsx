import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { SPACES } from "../protocol/facts";
import type { Beat, PlayerView, View } from "../protocol/messages";
import type { Player } from "../ui/Name";
import { Pawn } from "./Pawn";
import { placeOf } from "./spaces";

/** The jail's cell is a spot of its own, after the forty spaces. */
const CELL = SPACES.length;

interface Spot {
  x: number;
  y: number;
  width: number;
  height: number;
  /** On the left and right of the board the road runs up and down, and a crowd lines up along it. */
  upright: boolean;
}

interface Props {
  view: View;
  players: Player[];
  beat?: Beat | null;
}

/** The tokens, on a layer above the tiles, each on the road before its tile. */
export function Tokens({ view, players, beat }: Props) {
  const layer = useRef<HTMLDivElement>(null);
  // Measured only on a resize: reading a style while rendering would force a layout each time.
  const [{ spots, size }, setMeasures] = useState({ spots: [] as Spot[], size: 0 });
  useLayoutEffect(() => {
    const [tokens, board] = [layer.current, layer.current?.parentElement];
    if (!tokens || !board) return;
    const measure = () =>
      setMeasures({
        spots: spotsOf(board),
        size: Number.parseFloat(getComputedStyle(tokens).fontSize),
      });
    const observer = new ResizeObserver(measure);
    for (const box of board.querySelectorAll(".bars")) observer.observe(box);
    observer.observe(board);
    measure();
    return () => observer.disconnect();
  }, []);

  const crowds = new Map<number, number[]>();
  view.players.forEach((player, seat) => {
    if (!player.out) crowds.set(spotOf(player), [...(crowds.get(spotOf(player)) ?? []), seat]);
  });
  return (
    <div class="tokens" ref={layer} aria-hidden="true">
      {spots.length > 0 &&
        view.players.map((player, seat) => {
          const crowd = crowds.get(spotOf(player));
          if (player.out || !crowd) return null;
          const top = crowd.includes(view.turn) ? view.turn : crowd.at(-1);
          const spot = spots[spotOf(player)];
          const { at, stacked } = inCrowd(spot, crowd.indexOf(seat), crowd.length, size);
          return (
            <Piece
              key={seat}
              seat={seat}
              player={players[seat]}
              at={at}
              current={seat === view.turn && view.winner === null}
              count={seat === top && stacked ? crowd.length : 0}
              beat={beat?.event && "seat" in beat.event && beat.event.seat === seat ? beat : null}
              space={player.at}
              built={Boolean(view.deeds[player.at]?.level)}
              spots={spots}
            />
          );
        })}
    </div>
  );
}

interface PieceProps {
  seat: number;
  player: Player;
  at: string;
  current: boolean;
  count: number;
  space: number;
  /** Whether its street has buildings. */
  built: boolean;
  beat: Beat | null;
  spots: Spot[];
}

function Piece({ seat, player, at, current, count, space, built, beat, spots }: PieceProps) {
  const piece = useRef<HTMLSpanElement>(null);
  const from = useRef(at);
  useLayoutEffect(() => {
    const event = beat?.event;
    if (!beat?.ms || (event?.event !== "moved" && event?.event !== "jailed")) return;
    const way = event.event === "moved" ? wayTo(event.to, event.steps) : [];
    const stops = [from.current, ...way.map((space) => translate(spots[space])), at];
    const hops = stops.length - 1;
    const duration = beat.ms * (event.event === "moved" ? hops / (hops + 1) : 0.9);
    const walk = piece.current?.animate(
      stops.map((transform) => ({ transform, easing: "ease-in-out" })),
      duration,
    );
    const hop = piece.current?.firstElementChild?.animate(
      { transform: ["scale(1.1, 0.88)", "translateY(-42%) scale(1.18)", "scale(1.1, 0.88)"] },
      { duration: duration / hops, iterations: hops, easing: "cubic-bezier(0.2, 0.6, 0.8, 0.4)" },
    );
    const thud = piece.current?.firstElementChild?.animate(
      { transform: ["scale(1.3, 0.7)", "scale(0.95, 1.08)", "none"] },
      { delay: duration, duration: beat.ms - duration },
    );
    return () => {
      walk?.cancel();
      hop?.cancel();
      thud?.cancel();
    };
  }, [beat]);
  useLayoutEffect(() => {
    from.current = at;
  });
  return (
    <span
      ref={piece}
      class={`piece ${current ? "current" : ""} ${count ? "top" : ""}`}
      style={{ transform: at }}
      data-seat={seat}
      data-token={player.token}
      data-at={space}
      data-built={built || undefined}
      data-side={space % 10 ? placeOf(space).side : undefined}
    >
      <Pawn token={player.token} />
      {count > 0 && <b class="crowd">{count}</b>}
    </span>
  );
}

function spotOf(player: PlayerView): number {
  return player.jail === null ? player.at : CELL;
}

/** The spaces passed on the way, without the two ends. */
export function wayTo(to: number, steps: number): number[] {
  const passed = Math.max(0, Math.abs(steps) - 1);
  const back = (step: number) => to - Math.sign(steps) * (passed - step);
  return Array.from({ length: passed }, (_, step) => (back(step) + SPACES.length) % SPACES.length);
}

/** Tokens on one space spread out, and overlap only as much as they must. */
function inCrowd(spot: Spot, place: number, crowd: number, size: number) {
  const room = Math.max((spot.upright ? spot.height : spot.width) - size, size * 0.55);
  const gap = crowd > 1 ? Math.min(size * 0.8, room / (crowd - 1)) : size;
  const shift = (place - (crowd - 1) / 2) * gap;
  const at = translate(
    spot.upright ? { ...spot, y: spot.y + shift } : { ...spot, x: spot.x + shift },
  );
  return { at, stacked: gap < size * 0.45 };
}

function translate({ x, y }: { x: number; y: number }): string {
  return `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px)`;
}

function spotsOf(board: HTMLElement): Spot[] {
  const origin = board.getBoundingClientRect();
  return [...board.querySelectorAll(".stand"), ...board.querySelectorAll(".bars")].map((spot) => {
    const { left, top, width, height } = spot.getBoundingClientRect();
    const [x, y] = [left - origin.left + width / 2, top - origin.top + height / 2];
    return { x, y, width, height, upright: spot.closest(".tile-row:is(.left, .right)") !== null };
  });
}
