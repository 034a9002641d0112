import { useMemo } from "preact/hooks";
import { type NamedLine, namedThen } from "../../game/log";
import { language } from "../../text/language";
import { money } from "../../text/money";
import { t } from "../../text/t";
import { Button } from "../../ui/Button";
import { Feed } from "../../ui/Feed";
import { Icon } from "../../ui/Icon";
import { BeatText, Name } from "../../ui/Name";
import { useTable } from "../ui_state";
import { Gain } from "./Recap";
import { cashChange, factsOf, setText, stopsOf } from "./summary";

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
    if (line.event?.event === "turn_began" || !turns.length) turns.push([]);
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

/** Where the turn went and what came of it, with every event a tap away. */
function Turn({ lines }: { lines: NamedLine[] }) {
  const { event, players } = lines[0];
  return useMemo(() => {
    const began = event?.event === "turn_began" ? event : null;
    const told = (some: NamedLine[]) =>
      some.map((line) => (
        <p key={line.id} class={line.event?.event}>
          <LineText line={line} />
        </p>
      ));
    const events = lines.slice(began ? 1 : 0).filter((line) => line.event);
    const facts = factsOf(events, began?.seat ?? null);
    return (
      <div class="turn" data-token={began ? players[began.seat].token : undefined}>
        {(began || events.length > 0) && (
          <details>
            <summary>
              <span class="row">
                {began ? <Name player={players[began.seat]} /> : <b>{t("log.earlier_events")}</b>}
                <span class="grow shortened">{stopsOf(events).join(", ")}</span>
                {began && <Gain cash={cashChange(events, began.seat)} />}
                <Icon name="right" />
              </span>
              {facts.length > 0 && <span class="facts shortened">{facts.join(" · ")}</span>}
            </summary>
            {began && <small class="muted">{t("log.turn", { turn: began.number })}</small>}
            {told(events)}
          </details>
        )}
        {told(lines.filter((line) => !line.event))}
      </div>
    );
  }, [lines.length, players, language.value, money(1)]);
}

function LineText({ line }: { line: NamedLine }) {
  const sets = line.moments?.filter(({ kind }) => kind === "set") ?? [];
  return (
    <>
      <BeatText beat={line} players={line.players} />
      {sets.map((moment) => (
        <b key={moment.space}> {setText(moment, line.players)}</b>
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
