import { setOf } from "../board/spaces";
import type { Deck, Deed, Entrant, Position } from "../game/position";
import { JAIL, PAR, PRESETS, SETS, SPACES, TOKENS } from "../protocol/facts";
import type { Token } from "../protocol/messages";
import type { Board } from "../text/board";

// Each gives a new position. None refuses an impossible one, which may be halfway to a real one.

export function emptyPosition(count: number, board: Board, rules = PRESETS.standard): Position {
  const start = { turn: 0, turns: 1, pot: 0, rent_percent: PAR };
  return withCount({ ...start, players: [], deeds: {}, rules, board, deal: null }, count);
}

export function withCount(position: Position, count: number): Position {
  const { players, rules } = position;
  if (players.length === count) return position;
  if (players.length > count) return withCount(without(position, players.length - 1), count);
  const token = TOKENS.find((free) => players.every((player) => player.token !== free)) as Token;
  const atStart = {
    cash: rules.starting_cash,
    at: 0,
    jail: null,
    jail_cards: [],
    first_lap: false,
  };
  return withCount({ ...position, players: [...players, { name: "", token, ...atStart }] }, count);
}

/** Their deeds go back to the bank. */
export function without(position: Position, gone: number): Position {
  const moved = (seat: number) => seat - Number(seat > gone);
  const players = position.players.filter((_, seat) => seat !== gone);
  const deeds = Object.entries(position.deeds)
    .filter(([, { owner }]) => owner !== gone)
    .map(([space, deed]) => [space, { ...deed, owner: moved(deed.owner) }]);
  const turn = moved(position.turn) % players.length;
  return { ...position, players, deeds: Object.fromEntries(deeds), turn, deal: null };
}

export function withPlayer(position: Position, seat: number, change: Partial<Entrant>): Position {
  const players = position.players.map((one, at) => (at === seat ? { ...one, ...change } : one));
  return { ...position, players };
}

/** Whoever had that token gets this player's. */
export function withToken(position: Position, seat: number, token: Token): Position {
  const had = position.players.findIndex((player) => player.token === token);
  const swapped = withPlayer(position, had, { token: position.players[seat].token });
  return withPlayer(swapped, seat, { token });
}

export function holderOf({ players }: Position, deck: Deck): number {
  return players.findIndex(({ jail_cards }) => jail_cards.includes(deck));
}

/** With -1, nobody holds the jail card. */
export function withCard(position: Position, deck: Deck, holder: number): Position {
  const players = position.players.map((player, seat) => {
    const others = player.jail_cards.filter((card) => card !== deck);
    return { ...player, jail_cards: seat === holder ? [...others, deck].sort() : others };
  });
  return { ...position, players };
}

/** No token can stand on Go to Jail, so that puts it in jail. */
export function standingOn(position: Position, seat: number, space: number): Position {
  const jailed = SPACES[space].type === "go_to_jail";
  return withPlayer(position, seat, jailed ? { at: JAIL, jail: 0 } : { at: space, jail: null });
}

export function withDeed(position: Position, space: number, change: Partial<Deed>): Position {
  const deeds = { ...position.deeds, [space]: { ...position.deeds[space], ...change } };
  return { ...position, deeds };
}

/** A deed that is the player's already goes back to the bank. */
export function painted(position: Position, space: number, owner: number): Position {
  const { [space]: deed, ...others } = position.deeds;
  if (deed?.owner === owner) return { ...position, deeds: others };
  return withDeed(position, space, deed ? { owner } : { owner, level: 0, mortgaged: false });
}

/** The whole set gets the level if it is bare, or if it would otherwise be left too uneven. */
export function built(position: Position, street: number, level: number): Position {
  const { deeds, rules } = position;
  const set = SETS[setOf(street)].filter((other) => deeds[other]?.owner === deeds[street].owner);
  const bare = set.every((other) => !deeds[other].level);
  const uneven = set.some((other) => other !== street && Math.abs(deeds[other].level - level) > 1);
  const streets = bare || (uneven && rules.even_building) ? set : [street];
  return streets.reduce((next, other) => withDeed(next, other, { level }), position);
}
