import type { ComponentChildren } from "preact";
import { SET_NAMES, setLabel } from "../board/spaces";
import { SETS } from "../protocol/facts";
import type { SeatView, View } from "../protocol/messages";
import { money } from "../text/money";
import { count, sentenceCase } from "../text/words";
import { Chip, Icon } from "../ui/Icon";
import type { Player } from "../ui/Name";
import { Clock } from "./Clock";
import { decisionOf, useTable } from "./desk";

/** Everyone's cash, at a glance. */
export function Players() {
  const table = useTable();
  const { desk, info, view } = table;
  const deciding = decisionOf(table)?.seats ?? (info.phase === "live" ? [view.turn] : []);
  return (
    <ul class="players" data-count={info.seats.length} aria-label="Players">
      {info.seats.map((seat, at) => (
        <li key={seat.token}>
          <PlayerPanel
            player={seat}
            seat={at}
            view={view}
            deciding={deciding.includes(at)}
            you={at === table.seat}
            marks={<SeatMarks seat={seat} />}
            onClick={() => desk.show({ kind: "player", seat: at })}
          >
            <Clock seat={at} />
          </PlayerPanel>
        </li>
      ))}
    </ul>
  );
}

interface PanelProps {
  player: Player;
  seat: number;
  view: View;
  deciding: boolean;
  you?: boolean;
  marks?: ComponentChildren;
  onClick: () => void;
  children?: ComponentChildren;
}

export function PlayerPanel({ player, seat, view, deciding, you, marks, ...rest }: PanelProps) {
  const { cash, assets, jail, jail_cards, out } = view.players[seat];
  return (
    <button
      type="button"
      class={`player ${out ? "out" : ""} ${you ? "own" : ""}`}
      data-token={player.token}
      aria-current={deciding}
      onClick={rest.onClick}
    >
      <span class="portrait">
        <Chip token={player.token} />
        {rest.children}
      </span>
      <span class="who">
        <bdi class="shortened">{player.name}</bdi>
        {you && <span class="tag">you</span>}
        {marks}
        {jail !== null && <Icon name="lock" label="In jail" />}
        {jail_cards.map((deck) => (
          <Icon key={deck} name="key" label="Has a jail card" />
        ))}
      </span>
      <b class="cash" data-purse={seat}>
        {out ? "Out" : money(cash)}
      </b>
      {!out && (
        <>
          <SetProgress view={view} seat={seat} />
          <small class="assets">{money(assets)} assets</small>
        </>
      )}
    </button>
  );
}

function SeatMarks({ seat }: { seat: SeatView }) {
  return (
    <>
      {seat.bot && <Icon name="bot" label={`${sentenceCase(seat.bot.level)} bot`} />}
      {seat.program && <Icon name="bot" label="Someone's own bot" />}
      {seat.stand_in && <Icon name="bot" label="A bot is standing in" />}
      {seat.away && <Icon name="away" label="Away" />}
      {seat.resigning && <Icon name="flag" label="Resigning" />}
    </>
  );
}

/** A pip for each deed, set by set. A whole set joins into one bar. */
export function SetProgress({ view, seat }: { view: View; seat: number }) {
  const held = (deed: number) => view.deeds[deed]?.owner === seat;
  const whole = SET_NAMES.filter((set) => SETS[set].every(held));
  const label = [count(Object.values(SETS).flat().filter(held).length, "deed")];
  return (
    <span
      class="progress"
      role="img"
      aria-label={[...label, ...whole.map((set) => `all ${setLabel(set)}`)].join(", ")}
    >
      {SET_NAMES.map((set) => (
        <span key={set} data-set={set} class={whole.includes(set) ? "whole" : ""}>
          {SETS[set].map((deed) => (
            <i key={deed} class={held(deed) ? "held" : ""} />
          ))}
        </span>
      ))}
    </span>
  );
}
