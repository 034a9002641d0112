import { useEffect, useState } from "preact/hooks";
import { type Line, type NamedLine, namedThen } from "../../game/log";
import { useRoom } from "../../game/socket";
import type { YourDays } from "../../protocol/messages";
import { t } from "../../text/t";
import { Icon } from "../../ui/Icon";
import { Gain, Turns } from "../log/LogView";
import { atMost, newsOf, Rows, rowsOf } from "../log/Recap";
import { cashChange } from "../log/summary";
import { useTable } from "../ui_state";
import { unseen } from "./unseen";

const FULL = { own: 5, news: 3 };
/** So that an offer below, with its buttons, is in sight on a phone. */
const BRIEF = { own: 2, news: 1 };

/** What happened between the player's earlier look and this one. */
export function WhileAway({ days, seat, brief }: { days: YourDays; seat: number; brief: boolean }) {
  const { info, view } = useTable();
  const from = Math.max(1, days.since_turn);
  const found = useLinesSince(from);
  const [until] = useState(view.turns);
  const [most] = useState(brief ? BRIEF : FULL);
  if (from >= until && !days.moved_on) return <p class="muted">{t("days.nothing_missed")}</p>;
  if (!found) return <p class="muted" aria-busy="true" />;
  const lines = namedThen(unseen(found, days.since_events), info.seats);
  const rows = atMost(most.own, rowsOf(lines, seat, info.seats));
  if (!rows.length) rows.push({ text: t("recap.nothing", { who: "you", name: "" }), cash: 0 });
  return (
    <section class="stack while-away">
      <h3 class="row">
        <span class="grow">
          {from < until ? t("days.turns", { from, to: until }) : t("listing.turn", { turn: from })}
        </span>
        <Gain cash={cashChange(lines, seat)} />
      </h3>
      {lines.some((line) => botAnswered(line, seat)) && <p>{t("days.bot_answered")}</p>}
      <Rows rows={[...rows, ...newsOf(lines, seat).slice(0, most.news)]} />
      <details>
        <summary>
          <Icon name="right" /> {t("days.every_move")}
        </summary>
        <Turns lines={lines} />
      </details>
    </section>
  );
}

function botAnswered({ phrase, players }: NamedLine, seat: number): boolean {
  return phrase?.key === "notice.time_ran_out" && phrase.args?.name === players[seat].name;
}

/** The log from a turn's start, once enough of it has been fetched. It does not grow afterwards. */
function useLinesSince(turn: number): Line[] | null {
  const { room } = useRoom();
  const [found, setFound] = useState<Line[] | null>(null);
  const lines = room.log.lines.value;
  useEffect(() => {
    if (found || !lines.length) return;
    const start = lines.findIndex(
      ({ event }) => event?.event === "turn_began" && event.number === turn,
    );
    if (start < 0 && room.log.before.value !== null) return room.recallEarlier();
    room.log.reading = false;
    if (start >= 0) setFound(lines.slice(start));
  }, [lines]);
  return found;
}
