import { useState } from "preact/hooks";
import { setLabel, setOf } from "../../board/spaces";
import type { NamedLine } from "../../game/log";
import type { SeatView } from "../../protocol/messages";
import { signed } from "../../text/money";
import { tell } from "../../text/phrase";
import { isolated, t } from "../../text/t";
import { Icon } from "../../ui/Icon";
import { Sheet } from "../../ui/Sheet";
import { isYou, useTable } from "../ui_state";
import { Gain, Turns } from "./LogView";
import { beginsTurn, cashChange, entriesOf } from "./summary";

const ENDS_A_TURN = new Set<string | undefined>(["jailed", "stayed", "timed_out"]);

interface Row {
  text: string;
  cash: number;
}

/** What has happened to a player while they waited. The rows on show add up to the total. */
export function Recap({ lines, seat }: { lines: NamedLine[]; seat: number }) {
  const table = useTable();
  const { source, info } = table;
  const [open, setOpen] = useState(false);
  // A turn that ended by itself left no time to read what its last roll brought.
  const ownTurn = lines.slice(0, lines.findIndex(beginsTurn));
  const cutShort = ownTurn.some(({ event }) => ENDS_A_TURN.has(event?.event));
  const { orders, days } = source.you.value;
  const unread = cutShort || orders?.end_turns || days || info.seats[seat].stand_in;
  const since = beginsTurn(lines[0]) ? "start" : unread ? "roll" : "turn";
  const told = since === "turn" ? lines.slice(lines.findIndex(beginsTurn)) : lines;
  const who = { who: isYou(table, seat) ? "you" : "other", name: isolated(info.seats[seat].name) };
  const title = t(`recap.since.${since}`, who);
  const rows = rowsOf(told, seat, info.seats);
  if (!rows.length) rows.push({ text: t("recap.nothing", who), cash: 0 });
  const news = newsOf(told, seat);
  const card = (room: number) => [...atMost(room, rows), ...news].slice(0, room);
  const total = cashChange(told, seat);
  return (
    <>
      <section class="recap" aria-label={title}>
        <h2>
          <button type="button" class="row" aria-haspopup="dialog" onClick={() => setOpen(true)}>
            <span class="grow shortened">{title}</span>
            <Gain cash={total} />
            <Icon name="right" />
          </button>
        </h2>
        <Rows rows={card(3)} class="roomy" />
        <Rows rows={card(2)} class="tight" />
      </section>
      {open && (
        <Sheet title={`${title} ${total ? signed(total) : ""}`} onClose={() => setOpen(false)}>
          <div class="stack whole-recap">
            <Rows rows={rows} />
            <div>
              <Turns lines={told} />
            </div>
          </div>
        </Sheet>
      )}
    </>
  );
}

export function rowsOf(lines: NamedLine[], seat: number, seats: SeatView[]): Row[] {
  const estates = seats.map(({ exit }) => exit?.deeds ?? []);
  return entriesOf(lines, seat, estates).map(({ label, cash }) => ({
    text: tell(label, seats),
    cash,
  }));
}

export function atMost(count: number, rows: Row[]): Row[] {
  if (rows.length <= count) return rows;
  const rest = rows.slice(count - 1);
  const cash = rest.reduce((sum, row) => sum + row.cash, 0);
  return [...rows.slice(0, count - 1), { text: t("recap.more", { count: rest.length }), cash }];
}

/** What the others have done that matters most, for any rows that are left. */
export function newsOf(lines: NamedLine[], reader: number): Row[] {
  const news = lines.flatMap(({ event, moments = [], players }) => {
    const name = (seat: number) => isolated(players[seat].name);
    const about = (seat: number, space = 1) => ({ name: name(seat), set: setLabel(setOf(space)) });
    if (event?.event === "went_out") {
      return t(event.resigned ? "moment.resigned" : "moment.bankrupt", { name: name(event.seat) });
    }
    if (event?.event === "paid" && (event.why === "house" || event.why === "hotel")) {
      const builder = event.payer as number;
      return builder === reader ? [] : t("recap.built", about(builder, event.space ?? 1));
    }
    return moments.flatMap(({ kind, seat, space }) =>
      kind === "set" ? t("recap.set", about(seat, space ?? 1)) : [],
    );
  });
  return [...new Set(news)].reverse().map((text) => ({ text, cash: 0 }));
}

export function Rows({ rows, ...list }: { rows: Row[]; class?: string }) {
  return (
    <ul class={list.class}>
      {rows.map(({ text, cash }) => (
        <li key={text} class="row">
          <span class="grow shortened">{text}</span>
          <Gain cash={cash} />
        </li>
      ))}
    </ul>
  );
}
