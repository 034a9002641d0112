import type { GameRecord } from "../game/analysis";
import type { Position } from "../game/position";
import { PAR } from "../protocol/facts";
import type { View } from "../protocol/messages";
import { t } from "../text/t";
import type { Player } from "../ui/Name";

// An entered position, in the shapes that the board and the server take.

export function playersOf({ players }: Position): Player[] {
  return players.map(({ name, token }) => ({ name: name.trim() || t(`token.${token}`), token }));
}

/** It has no rents, assets or stock, which only the engine works out. */
export function viewOf({ players, deeds, turn, turns, pot, rent_percent }: Position): View {
  const rentless = Object.entries(deeds).map(([space, deed]) => [space, { ...deed, rent: 0 }]);
  return {
    ...{ turn, turns, pot, rent_percent: rent_percent === PAR ? undefined : rent_percent },
    ...{ dice: null, waiting: null, winner: null, claims: [], ranking: [], houses: 0, hotels: 0 },
    players: players.map((player) => ({ ...player, out: false, assets: 0, worth: 0 })),
    deeds: Object.fromEntries(rentless),
  };
}

export function recordOf(position: Position): GameRecord {
  const { deeds, turn, turns, pot, rent_percent, rules, board } = position;
  const players = position.players.map(({ name: _name, token: _token, first_lap, ...rest }) => ({
    ...rest,
    first_lap: first_lap && !rules.buy_on_first_lap,
  }));
  return {
    format: 1,
    players: playersOf(position),
    settings: rules,
    board,
    position: {
      players,
      deeds,
      turn,
      turns,
      pot: rules.free_parking === "pot" ? pot : 0,
      rent_percent,
    },
  };
}
