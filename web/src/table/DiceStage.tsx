import { Dice } from "../board/Dice";
import { DrawnCard } from "../board/DrawnCard";
import { RoadAhead } from "../board/RoadAhead";
import { type NamedLine, namedThen } from "../game/log";
import { layout } from "../lib/screen";
import { Icon } from "../ui/Icon";
import { Logo } from "../ui/Logo";
import { BeatText } from "../ui/Name";
import { Recap } from "./log/Recap";
import { sinceLastTurn } from "./log/summary";
import { decisionOf, useTable } from "./ui_state";

const RECENT = 3;
/** Enough lines to leave `RECENT` after the starts of turns are filtered out. */
const RECENT_LINES = 4 * RECENT;
/** A bot's throw is quicker, and too brief to take the middle of a phone. */
const BIG_THROW_MS = 500;

/** The stage between decisions: the dice, and the card just drawn or the last few events. */
export function DiceStage() {
  const table = useTable();
  const { source, info, view, seat } = table;
  const [beat, card, lines] = [
    source.playback.beat.value,
    source.playback.card.value,
    source.log.lines.value,
  ];
  const waiting = decisionOf(table);
  const begins = waiting?.for === "roll" && !waiting.doubles && waiting.seats[0] === seat;
  const since = begins && seat !== null ? sinceLastTurn(namedThen(lines, info.seats), seat) : [];
  const small = layout.value === "tall" || layout.value === "short";
  const tumbling = beat?.event?.event === "threw" && (beat.ms ?? 0) > BIG_THROW_MS;
  return (
    <div class={`throw ${small ? "with-road" : ""} ${tumbling ? "tumbling" : ""}`}>
      {small ? (
        <RoadAhead view={view} players={info.seats} rules={info.rules} beat={beat} />
      ) : (
        <Crest />
      )}
      <Dice dice={view.dice} beat={beat} />
      <div class="telling">
        {card ? (
          <DrawnCard beat={card} players={info.seats} />
        ) : since.length && seat !== null ? (
          <Recap lines={since} seat={seat} />
        ) : (
          <Recent lines={namedThen(lines.slice(-RECENT_LINES), info.seats)} />
        )}
      </div>
    </div>
  );
}

function Crest() {
  return (
    <div class="crest">
      <span class="deck chance">
        <Icon name="chance" />
      </span>
      <Logo />
      <span class="deck chest">
        <Icon name="chest" />
      </span>
    </div>
  );
}

/** The newest comes first, and is drawn last: so it is the oldest that a small stage leaves out. */
export function Recent(props: { lines: NamedLine[]; spoken?: boolean }) {
  const told = props.lines
    .slice(-RECENT_LINES)
    .filter(({ event }) => event?.event !== "turn_began");
  return (
    <ol
      class="recent"
      aria-hidden={props.spoken === undefined}
      aria-live={props.spoken ? "polite" : "off"}
    >
      {told
        .slice(-RECENT)
        .reverse()
        .map((line, at) => (
          <li key={at}>
            <BeatText beat={line} players={line.players} />
          </li>
        ))}
    </ol>
  );
}
