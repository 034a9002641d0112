import { useState } from "preact/hooks";
import type { EventRound, EventTable } from "../protocol/messages";
import { roundName } from "../room/RoundClock";
import { t } from "../text/t";
import { Icon } from "../ui/Icon";
import { useEvent } from "./Following";
import { Seats } from "./Seats";
import { TableSheet } from "./TableSheet";

/** A move that takes longer than this is holding its table up. */
const SLOW_MS = 20_000;

/** Every round's tables, the latest first. A table opens its game, deals and result. */
export function Rounds() {
  const { event, live } = useEvent();
  const [opened, setOpened] = useState<{ round: number; table: number } | null>(null);
  const rounds = event.rounds.map((round) =>
    !round.over && live?.tables.length ? { ...round, tables: live.tables } : round,
  );
  const round = rounds.find(({ number }) => number === opened?.round);
  const table = round?.tables.find(({ number }) => number === opened?.table);
  return (
    <>
      {[...rounds].reverse().map((each) => (
        <section key={each.number} class="stack round">
          <div class="row">
            <h2>{roundName(each.number, each.final)}</h2>
            {!each.over && <Progress round={each} />}
          </div>
          <ul class="table-cards">
            {each.tables.map((table) => (
              <li key={table.number}>
                <TableCard
                  table={table}
                  onOpen={() => setOpened({ round: each.number, table: table.number })}
                />
              </li>
            ))}
          </ul>
        </section>
      ))}
      {round && table && <TableSheet round={round} table={table} onClose={() => setOpened(null)} />}
    </>
  );
}

function Progress({ round: { tables } }: { round: EventRound }) {
  const count = tables.filter(({ state }) => state !== "over").length;
  return <small class="muted">{t("tournament.still_playing", { count })}</small>;
}

function TableCard({ table, onOpen }: { table: EventTable; onOpen: () => void }) {
  const slow = table.waiting_ms >= SLOW_MS && table.seats.some((seat) => seat.waited_on);
  return (
    <button type="button" class={`table-card ${slow ? "slow" : ""}`} onClick={onOpen}>
      <span class="row">
        <b class="grow">{t("tournament.table", { table: table.number })}</b>
        <TableState table={table} />
      </span>
      <Seats table={table} slow={slow} />
    </button>
  );
}

function TableState({ table: { state, corrected, turns, deals } }: { table: EventTable }) {
  if (corrected) return <span class="tag">{t("tournament.corrected")}</span>;
  if (state === "over") return <Icon name="check" label={t("tournament.finished")} />;
  if (state === "last_round") return <small class="muted">{t("tournament.last_turns")}</small>;
  return (
    <small class="muted">
      {deals > 0 && (
        <>
          <Icon name="trade" label={t("tournament.deals")} /> {deals} ·{" "}
        </>
      )}
      {turns > 0 && t("listing.turn", { turn: turns })}
    </small>
  );
}
