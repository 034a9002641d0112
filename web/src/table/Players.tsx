import type { ComponentChildren } from "preact";
import { Face } from "../board/Face";
import { SET_NAMES, setLabel } from "../board/spaces";
import { SETS } from "../protocol/facts";
import type { SeatView, View } from "../protocol/messages";
import { money, openChance, percent } from "../text/money";
import { t } from "../text/t";
import { Chip, Icon } from "../ui/Icon";
import type { Player } from "../ui/Name";
import { Clock } from "./Clock";
import { decisionOf, useTable } from "./ui_state";

/** Everyone's cash, at a glance, and their `chances` of winning if those are given. */
export function Players({ chances }: { chances?: number[] | null }) {
  const table = useTable();
  const { desk, info, view } = table;
  const deciding =
    decisionOf(table)?.seats ?? (info.phase === "live" ? [view.winner ?? view.turn] : []);
  return (
    <ul class="players" data-count={info.seats.length} aria-label={t("table.players")}>
      {info.seats.map((seat, at) => (
        <li key={seat.token}>
          <PlayerPanel
            player={seat}
            seat={at}
            view={view}
            deciding={deciding.includes(at)}
            you={at === table.seat && !table.source.device.shared.value}
            marks={
              <>
                <SeatMarks seat={seat} />
                {chances && !view.players[at].out && (
                  <span class="tag">
                    {(view.winner === null ? openChance : percent)(chances[at])}
                  </span>
                )}
              </>
            }
            onClick={() => desk.show({ kind: "player", seat: at })}
          >
            <Clock seat={at} />
          </PlayerPanel>
        </li>
      ))}
    </ul>
  );
}

type Sitter = Player & Partial<Pick<SeatView, "bot">>;

interface PanelProps {
  player: Sitter;
  seat: number;
  view: View;
  deciding: boolean;
  you?: boolean;
  marks?: ComponentChildren;
  onClick: () => void;
  children?: ComponentChildren;
}

export function PlayerPanel({ player, seat, view, deciding, you, marks, ...rest }: PanelProps) {
  const { cash, assets, jail, jail_cards, out, first_lap } = view.players[seat];
  return (
    <button
      type="button"
      class={`player ${out ? "out" : ""} ${you ? "own" : ""}`}
      data-token={player.token}
      aria-current={deciding}
      onClick={rest.onClick}
    >
      <Portrait player={player}>{rest.children}</Portrait>
      <span class="who">
        <bdi class="shortened">{player.name}</bdi>
        {you && <span class="tag you">{t("tag.you")}</span>}
        <span class="marks">
          {marks}
          {first_lap && <Icon name="go" label={t("seat.first_lap")} />}
          {jail !== null && <Icon name="lock" label={t("seat.in_jail")} />}
          {jail_cards.map((deck) => (
            <Icon key={deck} name="key" label={t("seat.jail_card")} />
          ))}
        </span>
      </span>
      <b class="cash" data-purse={seat}>
        {out ? t("player.out") : money(cash)}
      </b>
      <SetProgress view={view} seat={seat} />
      {!out && <small class="assets">{t("player.assets_of", { amount: money(assets) })}</small>}
    </button>
  );
}

/** A bot's face, with its token beside it. A person is their token. */
export function Portrait(props: { player: Sitter; children?: ComponentChildren }) {
  const { token, bot } = props.player;
  return (
    <span class="portrait" data-token={token}>
      {bot && <Face personality={bot.personality} />}
      <Chip token={token} />
      {props.children}
    </span>
  );
}

function SeatMarks({ seat }: { seat: SeatView }) {
  return (
    <>
      {seat.bot && (
        <span class="unseen">{t("seat.bot_level", { level: t(`level.${seat.bot.level}`) })}</span>
      )}
      {seat.program && <Icon name="bot" label={t("seat.program")} />}
      {seat.hinted && <Icon name="bulb" label={t("seat.hinted")} />}
      {seat.stand_in && <Icon name="bot" label={t("seat.stand_in")} />}
      {seat.away && <Icon name="away" label={t("seat.away")} />}
      {seat.resigning && <Icon name="flag" label={t("seat.resigning")} />}
    </>
  );
}

/** A pip for each deed, set by set. A whole set joins into one bar. */
export function SetProgress({ view, seat }: { view: View; seat: number }) {
  const held = (deed: number) => view.deeds[deed]?.owner === seat;
  const whole = SET_NAMES.filter((set) => SETS[set].every(held));
  const label = [t("player.deeds", { count: Object.values(SETS).flat().filter(held).length })];
  return (
    <span
      class="progress"
      role="img"
      aria-label={[
        ...label,
        ...whole.map((set) => t("player.whole_set", { set: setLabel(set) })),
      ].join(", ")}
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
