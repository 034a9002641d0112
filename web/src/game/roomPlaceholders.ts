import type { BotSpec, CommandRefused, SeatView, Token } from "../protocol/messages";

// What a replay and an analysis have in place of the things that a room would send.

export function seatOf(player: { name: string; token: Token }, bot: BotSpec | null): SeatView {
  const { name, token } = player;
  const unused = { away: false, stand_in: false, resigning: false, program: false };
  return {
    name,
    token,
    bot,
    member: null,
    first_member: null,
    exit: null,
    rating: null,
    hinted: false,
    ...unused,
  };
}

export function refusal(reason: string): CommandRefused {
  return { type: "refused", id: null, reason };
}
