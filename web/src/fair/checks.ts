import { DECK_NAMES } from "../board/DrawnCard";
import { DECKS } from "../protocol/facts";
import type { Fairness } from "../protocol/messages";
import { count } from "../text/words";
import { fingerprintOf, seedFrom, shuffled, throwOf } from "./method";
import type { Witnessed } from "./witness";

/** The part of a record that verifying reads. */
export interface Revealed {
  players: { bot?: unknown }[];
  seed?: string;
  fairness?: Fairness;
  position?: { players?: { jail_cards?: string[] }[] };
  dice?: [number, number][];
  chance?: string[];
  chest?: string[];
}

/** `unknown` is a check that could not be made, which proves nothing either way. */
export interface Finding {
  verdict: "holds" | "fails" | "unknown";
  text: string;
}

const holds = (text: string): Finding => ({ verdict: "holds", text });
const fails = (text: string): Finding => ({ verdict: "fails", text });
const unknown = (text: string): Finding => ({ verdict: "unknown", text });

export function findingsOf(record: Revealed, seen?: Witnessed): Finding[] {
  const { seed, fairness } = record;
  if (seen && !(seed && fairness)) return [fails("The server has not revealed its secret.")];
  if (!seed) return [unknown("This record has no seed, so there is nothing to check it against.")];
  return [
    ...(fairness
      ? [secret(fairness, seen), origin(record, fairness, seen)]
      : [unknown("This record has no fingerprint, so it is checked against its seed alone.")]),
    throws(record, seed, seen),
    deck("chance", record, seed, seen),
    deck("chest", record, seed, seen),
  ];
}

function secret({ secret, fingerprint }: Fairness, seen?: Witnessed): Finding {
  if (fingerprintOf(secret) !== fingerprint || (seen && seen.fingerprint !== fingerprint)) {
    return fails("The secret does not match the fingerprint from before the game.");
  }
  return seen
    ? holds("The secret matches the fingerprint that this browser saw before the game.")
    : unknown(
        "The secret matches the record's fingerprint, but this browser did not see the lobby.",
      );
}

function origin(record: Revealed, { secret, texts }: Fairness, seen?: Witnessed): Finding {
  if (texts.length !== record.players.length) return fails("There is not one text for each seat.");
  if (texts.some((text, seat) => text && record.players[seat].bot)) {
    return fails("The server added a text for one of its own bots.");
  }
  if (seedFrom(secret, texts) !== record.seed) {
    return fails("The seed does not follow from the secret and the players' texts.");
  }
  if (!seen?.taken || seen.seat === null) {
    return holds("The seed follows from the secret and the players' random texts.");
  }
  return texts[seen.seat] === seen.text
    ? holds("The seed follows from the secret and the players' random texts, yours included.")
    : fails("This browser's random text was left out of the seed.");
}

function throws({ dice = [] }: Revealed, seed: string, seen?: Witnessed): Finding {
  const watched = Object.entries(seen?.throws ?? {});
  for (const [number, thrown] of [...dice.entries(), ...watched]) {
    const due = throwOf(seed, Number(number));
    if (String(thrown) !== String(due)) {
      const [was, not] = [thrown, due].map((pair) => pair.join(" and "));
      return fails(`Throw ${Number(number) + 1} was ${was}, but the seed gives ${not}.`);
    }
  }
  const also = watched.length ? `, and so do the ${watched.length} that this browser saw` : "";
  return holds(`All ${count(dice.length, "throw")} in the record follow from the seed${also}.`);
}

function deck(name: "chance" | "chest", record: Revealed, seed: string, seen?: Witnessed): Finding {
  const dealtOut = record.position?.players?.some((player) => player.jail_cards?.includes(name));
  const cards = DECKS[name].filter((card) => !(dealtOut && card === "jail_card"));
  const due = shuffled(seed, name, cards);
  const wrong = (record[name] ?? []).findIndex((card, at) => card !== due[at]);
  if (wrong >= 0) return fails(`Card ${wrong + 1} of ${DECK_NAMES[name]} is not the seed's.`);
  // A jail card leaves its deck and comes back, but the others keep their order for ever.
  const staying = (card: string) => card !== "jail_card";
  const round = due.filter(staying);
  const drawn = seen?.cards[name].filter(staying) ?? [];
  if (drawn.some((card, at) => card !== round[at % round.length])) {
    return fails(
      `The ${DECK_NAMES[name]} cards that this browser saw are not in the seed's order.`,
    );
  }
  return holds(`${DECK_NAMES[name]} was shuffled by the seed.`);
}
