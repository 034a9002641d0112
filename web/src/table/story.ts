import { throwerOf } from "../board/nextThrow";
import type { NamedLine } from "../game/log";
import { JAIL } from "../protocol/facts";
import type { Beat, GameEvent, Threw } from "../protocol/messages";
import { type Run, runsOf } from "./log/runs";

/** The stage shows these in other ways: as dice, a landing, an auction or an offer. */
// biome-ignore format: a list of names
const SHOWN = new Set<GameEvent["event"] | undefined>([
  "turn_began", "threw", "moved", "jailed", "declined", "auction_opened",
  "bid_placed", "passed", "offered", "withdrew",
]);

export interface Landing {
  seat: number;
  space: number;
  jailed: boolean;
  /** The dice have been thrown again since. */
  past: boolean;
}

/** One line, or a run such as a card's payments to every player. */
export type News = Run<NamedLine> & { past: boolean };

/** Each part stays until the next of its kind, so a fast turn can still be read after it. */
export interface Story {
  thrown?: Threw;
  landing?: Landing;
  /** The card drawn since the throw. Once the turn has passed, it is told among the news. */
  card?: Beat;
  /** Newest first, but for the last payment since the throw, which nothing may push out of view. */
  news: News[];
}

/**
 * `beat` is being animated. If it is a throw, it is not yet among the lines. `isBot` is for leaving
 * the bots' haggling with each other to the log.
 */
export function storyOf(
  lines: NamedLine[],
  beat: Beat | null,
  isBot: (seat: number) => boolean,
): Story {
  const beats: Beat[] = beat?.event?.event === "threw" ? [...lines, beat] : lines;
  const start = beats.findLastIndex((each) => throwerOf(each) !== null);
  const story: Story = { news: [] };
  beats.forEach(({ event }, at) => {
    const past = at < start;
    if (event?.event === "threw" && event.purpose !== "start") story.thrown = event;
    if (event?.event === "moved") {
      story.landing = { seat: event.seat, space: event.to, jailed: false, past };
    }
    if (event?.event === "jailed" || event?.event === "stayed") {
      story.landing = { seat: event.seat, space: JAIL, jailed: true, past };
    }
    if (event?.event === "card_drawn") story.card = lines[at];
    // After a throw for the rent, it is the dice that matter.
    if (event?.event === "turn_began" || event?.event === "threw") story.card = undefined;
  });
  const isNews = ({ event }: Beat) => {
    if (event?.event === "paid") return event.amount > 0;
    if (event?.event === "rejected") return !(isBot(event.seat) && isBot(event.maker));
    return !SHOWN.has(event?.event) && !(story.card && event === story.card.event);
  };
  story.news = runsOf(lines, 2)
    .flatMap((run): Run<NamedLine>[] =>
      run.kind ? [run] : run.lines.map((line) => ({ lines: [line] })),
    )
    .filter((run) => isNews(run.lines[0]))
    .map((run) => ({ ...run, past: lines.indexOf(run.lines[0]) < start }))
    .reverse();
  const paid = story.news.findIndex((each) => isPayment(each) && !each.past);
  if (paid > 0) story.news.unshift(...story.news.splice(paid, 1));
  return story;
}

export function isPayment({ lines }: News): boolean {
  return lines[0].event?.event === "paid";
}
