import { useMemo } from "preact/hooks";
import { type NamedLine, namedThen } from "../room/log";
import { useRoom } from "../room/room";
import { language } from "../text/language";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Feed } from "../ui/Feed";
import { BeatText, Name } from "../ui/Name";

const ANNOUNCED = 12;

export function RoomLog() {
  const { room, info } = useRoom();
  const { lines, before } = room.log;
  return (
    <Feed
      label={t("log.label")}
      onReading={(reading) => {
        room.log.reading = reading;
      }}
    >
      {before.value !== null && (
        <Button small tone="quiet" onClick={() => room.recallEarlier()}>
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

function Turn({ lines }: { lines: NamedLine[] }) {
  const { event, players } = lines[0];
  return useMemo(() => {
    const began = event?.event === "turn_began" ? event : null;
    return (
      <div class="turn" data-token={began ? players[began.seat].token : undefined}>
        {began && (
          <div class="row">
            <Name player={players[began.seat]} />
            <small class="muted">{t("log.turn", { turn: began.number })}</small>
          </div>
        )}
        {lines.slice(began ? 1 : 0).map((line) => (
          <p key={line.id} class={line.event?.event}>
            <BeatText beat={line} players={line.players} />
          </p>
        ))}
      </div>
    );
  }, [lines.length, players, language.value]);
}

/** Reads each new event to a screen reader. */
export function Announcer() {
  const { room, info } = useRoom();
  const latest = namedThen(room.log.lines.value.slice(-ANNOUNCED), info.seats);
  const live = latest.filter((line) => line.version !== undefined);
  return (
    <div class="unseen" role="log" aria-label={t("log.events")}>
      {live.map((line) => (
        <p key={line.id}>
          <BeatText beat={line} players={line.players} />
        </p>
      ))}
    </div>
  );
}
