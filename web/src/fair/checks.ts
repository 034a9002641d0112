import { DECKS, DEEDS, PRESETS } from "../protocol/facts";
import type { Fairness, Settings } from "../protocol/messages";
import { listed, t } from "../text/t";
import type { Witnessed } from "./diceEvidence";
import { fingerprintOf, seedFrom, shuffled, throwOf } from "./method";

/** The part of a record that verifying reads. */
export interface Revealed {
  players: { bot?: unknown }[];
  settings?: Partial<Settings>;
  seed?: string;
  fairness?: Fairness;
  position?: { players?: { jail_cards?: string[] }[] };
  dice?: [number, number][];
  chance?: string[];
  chest?: string[];
  deal?: number[];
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
  if (seen && !(seed && fairness)) return [fails(t("verify.not_revealed"))];
  if (!seed) return [unknown(t("verify.no_seed"))];
  const luck = [
    throws(record, seed, seen),
    deck("chance", record, seed, seen),
    deck("chest", record, seed, seen),
    ...(dealtEach(record) || seen?.hands ? [deal(record, seed, seen)] : []),
  ];
  if (fairness) return [secret(fairness, seen), origin(record, fairness, seen), ...luck];
  // Only a fingerprint promises that all of a game's luck is its seed's. One that was played on
  // from another game begins with that game's.
  if (luck.some(({ verdict }) => verdict === "fails")) return [unknown(t("verify.played_on"))];
  return [unknown(t("verify.no_fingerprint")), ...luck];
}

function secret({ secret, fingerprint }: Fairness, seen?: Witnessed): Finding {
  if (fingerprintOf(secret) !== fingerprint || (seen && seen.fingerprint !== fingerprint)) {
    return fails(t("verify.wrong_secret"));
  }
  return seen ? holds(t("verify.secret_seen")) : unknown(t("verify.secret_unseen"));
}

function origin(record: Revealed, { secret, texts }: Fairness, seen?: Witnessed): Finding {
  if (texts.length !== record.players.length) return fails(t("verify.text_count"));
  if (texts.some((text, seat) => text && record.players[seat].bot)) {
    return fails(t("verify.bot_text"));
  }
  if (seedFrom(secret, texts) !== record.seed) {
    return fails(t("verify.wrong_seed"));
  }
  if (!seen?.taken || seen.seat === null) {
    return holds(t("verify.seed_follows"));
  }
  return texts[seen.seat] === seen.text
    ? holds(t("verify.seed_yours"))
    : fails(t("verify.text_left_out"));
}

function throws({ dice = [] }: Revealed, seed: string, seen?: Witnessed): Finding {
  const watched = Object.entries(seen?.throws ?? {});
  for (const [number, thrown] of [...dice.entries(), ...watched]) {
    const due = throwOf(seed, Number(number));
    if (String(thrown) !== String(due)) {
      const [was, not] = [thrown, due].map((pair) => listed(pair.map(String)));
      return fails(t("verify.wrong_throw", { number: Number(number) + 1, was, due: not }));
    }
  }
  const counts = { count: dice.length, seen: watched.length };
  return holds(watched.length ? t("verify.throws_seen", counts) : t("verify.throws", counts));
}

function deck(name: "chance" | "chest", record: Revealed, seed: string, seen?: Witnessed): Finding {
  const deck = t(`space.${name}`);
  const dealtOut = record.position?.players?.some((player) => player.jail_cards?.includes(name));
  const cards = DECKS[name].filter((card) => !(dealtOut && card === "jail_card"));
  const due = shuffled(seed, name, cards);
  const wrong = (record[name] ?? []).findIndex((card, at) => card !== due[at]);
  if (wrong >= 0) return fails(t("verify.wrong_card", { number: wrong + 1, deck }));
  // A jail card leaves its deck and comes back, but the others keep their order for ever.
  const staying = (card: string) => card !== "jail_card";
  const round = due.filter(staying);
  const drawn = seen?.cards[name].filter(staying) ?? [];
  if (drawn.some((card, at) => card !== round[at % round.length])) {
    return fails(t("verify.wrong_order", { deck }));
  }
  return holds(t("verify.shuffled", { deck }));
}

function dealtEach({ settings = {}, position, players }: Revealed): number {
  const asked = settings.dealt_deeds ?? PRESETS[settings.preset ?? "standard"].dealt_deeds;
  return position ? 0 : Math.min(asked, Math.floor(DEEDS.length / players.length));
}

function deal(record: Revealed, seed: string, seen?: Witnessed): Finding {
  const due = shuffled(seed, "deal", DEEDS);
  const wrong = (record.deal ?? []).findIndex((deed, at) => deed !== due[at]);
  if (wrong >= 0) return fails(t("verify.wrong_deed", { number: wrong + 1 }));
  if (!seen?.hands) return holds(t("verify.dealt"));
  const seats = record.players.length;
  const dealt = due.slice(0, seats * dealtEach(record));
  const hands = record.players.map((_, seat) => dealt.filter((_, at) => at % seats === seat));
  return JSON.stringify(hands) === JSON.stringify(seen.hands)
    ? holds(t("verify.dealt_seen"))
    : fails(t("verify.wrong_hands"));
}
