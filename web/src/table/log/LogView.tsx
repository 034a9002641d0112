import { useMemo } from "preact/hooks";
import { setLabel, setOf } from "../../board/spaces";
import { type NamedLine, namedThen } from "../../game/log";
import { language } from "../../text/language";
import { money, signed } from "../../text/money";
import { t, tx } from "../../text/t";
import { Button } from "../../ui/Button";
import { Feed } from "../../ui/Feed";
import { Icon } from "../../ui/Icon";
import { BeatText, Name } from "../../ui/Name";
import { useTable } from "../ui_state";
import { type Run, runsOf } from "./runs";
import { beginsTurn, cashChange } from "./summary";

const ANNOUNCED = 12;

export function RoomLog() {
  const { source, room, info } = useTable();
  const { lines, before } = source.log;
  return (
    <Feed
      label={t("log.label")}
      onReading={(reading) => {
        source.log.reading = reading;
      }}
    >
      {room && before.value !== null && (
        <Button small repeats tone="quiet" onClick={() => room.recallEarlier()}>
          {t("log.earlier")}
        </Button>
      )}
      <Turns lines={namedThen(lines.value, info.seats)} />
    </Feed>
  );
}

export function Turns({ lines }: { lines: NamedLine[] }) {
  const turns: NamedLine[][] = [];
  for (const line of lines) {
    if (beginsTurn(line) || !turns.length) turns.push([]);
    turns.at(-1)?.push(line);
  }
  return (
    <>
      {turns.map((turn) => (
        <Turn key={turn[0].id} lines={turn} />
      ))}
    </>
  );
}

export function Gain({ cash }: { cash: number }) {
  return cash ? <b class={cash > 0 ? "gain" : "loss"}>{signed(cash)}</b> : null;
}

/** Whose turn it was and what it did to their cash, and then a sentence for each event. */
function Turn({ lines }: { lines: NamedLine[] }) {
  const { event, players } = lines[0];
  return useMemo(() => {
    const began = event?.event === "turn_began" ? event : null;
    return (
      <div class="turn" data-token={began ? players[began.seat].token : undefined}>
        {began && (
          <div class="row">
            <Name player={players[began.seat]} />
            <small class="grow muted">{t("log.turn", { turn: began.number })}</small>
            <Gain cash={cashChange(lines, began.seat)} />
          </div>
        )}
        {runsOf(lines.slice(began ? 1 : 0)).map((run) => (
          <Sentences key={run.lines[0].id} run={run} />
        ))}
      </div>
    );
  }, [lines.length, players, language.value, money(1)]);
}

/** A run of bids or buildings is one sentence, which opens into all of them. */
function Sentences({ run: { kind, seat, lines } }: { run: Run<NamedLine> }) {
  const told = lines.map((line) => (
    <p key={line.id} data-event={line.event?.event}>
      <LineText line={line} />
    </p>
  ));
  if (!kind) return <>{told}</>;
  return (
    <details class={kind}>
      <summary>
        <RunText kind={kind} seat={seat} lines={lines} />
        {lines.every((line) => line.by_order) && <ByOrder />} <Icon name="right" />
      </summary>
      {told}
    </details>
  );
}

/** One sentence for a whole run, or that of its only line. */
export function RunText({ kind, seat = 0, lines }: Run<NamedLine>) {
  if (!kind) return <BeatText beat={lines[0]} players={lines[0].players} />;
  const bids = lines.filter(({ event }) => event?.event === "bid_placed");
  return (
    <>
      {kind === "bids"
        ? t("log.bids", { count: bids.length })
        : tx(`log.run.${kind}`, {
            name: <bdi>{lines[0].players[seat].name}</bdi>,
            count: lines.length,
            amount: money(Math.abs(cashChange(lines, seat))),
          })}
    </>
  );
}

function ByOrder() {
  return <small class="muted"> {`· ${t("log.by_order")}`.replaceAll(" ", "\u00a0")}</small>;
}

function LineText({ line }: { line: NamedLine }) {
  const sets = line.moments?.filter(({ kind }) => kind === "set") ?? [];
  return (
    <>
      <BeatText beat={line} players={line.players} />
      {line.by_order && <ByOrder />}
      {sets.map(({ seat, space }) => (
        <b key={space}>
          {" "}
          {tx("log.set", {
            name: <bdi>{line.players[seat].name}</bdi>,
            set: setLabel(setOf(space ?? 1)),
          })}
        </b>
      ))}
    </>
  );
}

/** Reads each new event to a screen reader. */
export function Announcer() {
  const { source, info } = useTable();
  const latest = namedThen(source.log.lines.value.slice(-ANNOUNCED), info.seats);
  const live = latest.filter((line) => line.version !== undefined);
  return (
    <div class="unseen" role="log" aria-label={t("log.events")}>
      {live.map((line) => (
        <p key={line.id}>
          <LineText line={line} />
        </p>
      ))}
    </div>
  );
}
