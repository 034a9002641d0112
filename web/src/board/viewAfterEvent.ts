import { JAIL } from "../protocol/facts";
import type { GameEvent, Paid, PlayerView, View } from "../protocol/messages";

// biome-ignore format: a list of names
const FOR_PROPERTY = new Set<Paid["why"]>([
  "purchase", "auction", "house", "hotel", "house_sale", "hotel_sale", "set_sale", "mortgage",
  "unmortgage",
]);

/**
 * What to show once `event` has happened, on the way from `view` to `target`.
 * This knows no rules: whatever an event does not spell out is taken from `target`.
 */
export function after(view: View, event: GameEvent, target: View): View {
  switch (event.event) {
    case "turn_began":
      return { ...view, turn: event.seat, turns: event.number };
    case "threw":
      return { ...view, dice: event.dice };
    case "moved":
      return withPlayer(view, event.seat, { at: event.to, jail: null });
    case "jailed":
      return withPlayer(view, event.seat, { at: JAIL, jail: 0 });
    case "freed":
      return withPlayer(view, event.seat, { jail: null });
    case "first_lap_ended":
      return withPlayer(view, event.seat, { first_lap: false });
    case "rents_rose":
      return { ...withProperty(view, target), rent_percent: target.rent_percent };
    case "paid":
      return afterPayment(view, event, target);
    case "traded":
      return withProperty(view, target);
    case "went_out":
      return withPlayer(withProperty(view, target), event.seat, target.players[event.seat]);
    default:
      return view;
  }
}

function afterPayment(view: View, paid: Paid, target: View): View {
  const change = (party: Paid["payer"]) =>
    (paid.payee === party ? paid.amount : 0) - (paid.payer === party ? paid.amount : 0);
  const forProperty = FOR_PROPERTY.has(paid.why);
  const players = view.players.map((player, seat) => ({
    ...player,
    cash: player.cash + change(seat),
    assets: player.assets + (forProperty ? 0 : change(seat)),
  }));
  const next = { ...view, players, pot: view.pot + change("pot") };
  return forProperty ? withProperty(next, target) : next;
}

function withProperty(view: View, { deeds, houses, hotels }: View): View {
  return { ...view, deeds, houses, hotels };
}

function withPlayer(view: View, seat: number, change: Partial<PlayerView>): View {
  const players = view.players.map((player, at) =>
    at === seat ? { ...player, ...change } : player,
  );
  return { ...view, players };
}
