import { reducedMotion } from "../lib/screen";
import { sound } from "../lib/sounds";
import type { Beat, Paid } from "../protocol/messages";
import { money } from "../text/money";

const FLIGHT_MS = 900;
const MOST_IN_FLIGHT = 8;

/** The sound and the flying money that go with a beat. `seat` is the listener's. */
export function accompany({ event, moments, ms }: Beat, seat: number | null): void {
  if (!event || document.hidden) return;
  if (event.event === "threw" && event.purpose !== "start") sound("dice");
  if (event.event === "card_drawn") sound("card");
  const moment = moments?.[0];
  if (moment && (ms || moment.kind === "win")) sound(moment.kind, (2 + moment.stake) / 4);
  if (event.event === "paid" && event.amount) {
    if (event.payee === seat && !moment) sound("gain");
    if (event.payer === seat && !moment) sound("loss");
    if (!reducedMotion.value) fly(event);
  }
}

function centreOf(party: Paid["payer"]): string | undefined {
  const box = document.querySelector(`[data-purse="${party}"]`)?.getBoundingClientRect();
  return box && `translate(${box.x + box.width / 2}px, ${box.y + box.height / 2}px)`;
}

function fly({ payer, payee, amount }: Paid): void {
  const sky = document.querySelector(".sky");
  const [from, to] = [centreOf(payer), centreOf(payee)];
  if (!sky || !from || !to || sky.childElementCount >= MOST_IN_FLIGHT) return;
  const note = document.createElement("span");
  note.textContent = money(amount);
  const flight = sky.appendChild(note).animate(
    [
      { transform: `${from} scale(0.5)`, opacity: 0 },
      { transform: `${from} scale(1.1)`, opacity: 1, offset: 0.18, easing: "ease-in-out" },
      { transform: `${to} scale(1.1)`, opacity: 1, offset: 0.8 },
      { transform: `${to} scale(0.5)`, opacity: 0 },
    ],
    FLIGHT_MS,
  );
  flight.onfinish = flight.oncancel = () => note.remove();
}
