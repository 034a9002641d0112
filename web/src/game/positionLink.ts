import { DEEDS, DEFAULT_BOARD, HOTEL, JAIL_THROWS, PAR, SPACES, TOKENS } from "../protocol/facts";
import type { View } from "../protocol/messages";
import { usableBoard } from "../settings/linkedBoard";
import { queryOf, rulesIn } from "../settings/RulesLink";
import { type Deck, type Entrant, isBetweenMoves, type Position, positionOf } from "./position";
import type { TableInfo } from "./source";

// A position's code is its version, a dot, and bytes in base64url. docs/analysis.md lists them.

const VERSION = 1;
const DECKS: Deck[] = ["chance", "chest"];
const USUAL_RULES = "preset=standard";
const LEVELS = HOTEL + 1;
const CHECK_BYTES = 3;

/** The code is damaged, or `newer` than this release can read. */
export class BadCode extends Error {
  constructor(readonly newer = false) {
    super();
  }
}

/** In the address, this says that the position is earlier than the one that was asked for. */
export const EARLIER = "?earlier";

export function pathOf(position: Position, query = ""): string {
  return `/analysis${query}#${codeOf(position)}`;
}

/** The analysis board at the last of a game's views that it can hold. The first always is one. */
export function pathAfter(views: View[], info: TableInfo): string {
  const position = positionOf(views, info);
  if (position) return pathOf(position);
  const earlier = positionOf([views.findLast(isBetweenMoves) as View], info) as Position;
  return pathOf(earlier, EARLIER);
}

export function codeOf(position: Position): string {
  const { players, deeds, turn, turns, pot, rent_percent, board, deal } = position;
  const numbers = [
    ...[players.length, turn, turns, pot, rent_percent],
    ...players.flatMap(({ token, at, cash, jail, jail_cards, first_lap }) => {
      const flags =
        maskOf(jail_cards, DECKS) + 4 * Number(first_lap) + 8 * (jail === null ? 0 : jail + 1);
      return [TOKENS.indexOf(token), at, cash, flags];
    }),
    ...DEEDS.map((space) => {
      const deed = deeds[space];
      return deed ? 1 + Number(deed.mortgaged) + 2 * (deed.level + LEVELS * deed.owner) : 0;
    }),
    deal ? 1 + deal.seats.length : 0,
    ...(deal
      ? [...deal.seats, maskOf(deal.deeds, DEEDS), maskOf(deal.cards, DECKS), deal.cash]
      : []),
  ];
  const rules = queryOf(position.rules);
  const texts = JSON.stringify({
    n: players.some(({ name }) => name) ? players.map(({ name }) => name) : undefined,
    r: rules === USUAL_RULES ? undefined : rules,
    b: board === DEFAULT_BOARD ? undefined : board,
  });
  const bytes = [...numbers.flatMap(varint), ...new TextEncoder().encode(texts)];
  const base64 = btoa(String.fromCharCode(...bytes, ...checksum(bytes)));
  return `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Throws `BadCode`. The position may be impossible, but it can be drawn. */
export function readCode(code: string): Position {
  // A chat may take the punctuation after a link for a part of it.
  const [, version, base64] = /^(\d+)\.([\w-]*)/.exec(code) ?? [];
  if (Number(version) !== VERSION) throw new BadCode(Number(version) > VERSION);
  try {
    const text = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = [...text].map((letter) => letter.charCodeAt(0));
    const sum = bytes.splice(-CHECK_BYTES);
    expect(String(sum) === String(checksum(bytes)));
    return readBytes(bytes);
  } catch {
    throw new BadCode();
  }
}

function readBytes(bytes: number[]): Position {
  const next = (below = Number.POSITIVE_INFINITY) => {
    const value = takeVarint(bytes);
    expect(value < below);
    return value;
  };
  const count = next(TOKENS.length + 1);
  const [turn, turns, pot, rent_percent] = [next(count), next(), next(), next()];
  const players = Array.from({ length: count }, (): Entrant => {
    const [token, at, cash] = [TOKENS[next(TOKENS.length)], next(SPACES.length), next()];
    const flags = next(8 * (JAIL_THROWS + 1));
    const [jail, first_lap] = [flags < 8 ? null : (flags >> 3) - 1, (flags & 4) > 0];
    return { name: "", token, at, cash, jail, jail_cards: inMask(flags, DECKS), first_lap };
  });
  const deeds: Position["deeds"] = {};
  for (const space of DEEDS) {
    const state = next(1 + 2 * LEVELS * count) - 1;
    const [owner, level] = [Math.floor(state / 2 / LEVELS), (state >> 1) % LEVELS];
    if (state >= 0) deeds[space] = { owner, level, mortgaged: state % 2 === 1 };
  }
  const chosen = next(4) - 1;
  const seats = Array.from({ length: chosen }, () => next(count));
  const deal =
    chosen < 0
      ? null
      : { seats, deeds: inMask(next(), DEEDS), cards: inMask(next(), DECKS), cash: next() };
  const texts = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes)));
  const { n: names = [], r: rules = USUAL_RULES, b: given = DEFAULT_BOARD } = texts;
  for (const [seat, player] of players.entries()) player.name = String(names[seat] ?? "");
  const board = usableBoard(given);
  const tokens = players.map(({ token }) => token);
  expect(count > 1 && rent_percent >= PAR && areDistinct(tokens) && areDistinct(seats) && board);
  return { players, deeds, turn, turns, pot, rent_percent, rules: rulesIn(rules), board, deal };
}

function expect(sound: unknown): asserts sound {
  if (!sound) throw new BadCode();
}

function areDistinct(items: unknown[]): boolean {
  return new Set(items).size === items.length;
}

function maskOf<T>(items: T[], all: T[]): number {
  return all.reduce((mask, item, bit) => (items.includes(item) ? mask | (1 << bit) : mask), 0);
}

function inMask<T>(mask: number, all: T[]): T[] {
  return all.filter((_, bit) => mask & (1 << bit));
}

/** Seven bits a byte, the lowest first. The eighth says that more follow. */
function varint(value: number): number[] {
  return value < 128 ? [value] : [128 + (value % 128), ...varint(Math.floor(value / 128))];
}

function takeVarint(bytes: number[]): number {
  const byte = bytes.shift();
  expect(byte !== undefined);
  return byte < 128 ? byte : byte - 128 + 128 * takeVarint(bytes);
}

/** The bytes as one number, modulo the largest prime that three bytes hold. */
function checksum(bytes: number[]): number[] {
  const sum = bytes.reduce((sum, byte) => (sum * 256 + byte) % 16_777_213, 1);
  return [sum >> 16, (sum >> 8) & 255, sum & 255];
}
