import { reducedMotion } from "../lib/screen";
import { sound } from "../lib/sounds";
import type { Beat, Paid } from "../protocol/messages";
import { money } from "../text/money";

const FLIGHT_MS = 900;
const NOTE_GAP_MS = 70;
/** Each of these amounts adds a note to a payment. */
const NOTES_FROM = [100, 500];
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

function centreOf(party: Paid["payer"]): [number, number] | undefined {
  const box = document.querySelector(`[data-purse="${party}"]`)?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}

/** Notes flutter in an arc from one purse to the other. The more is paid, the more there are. */
function fly({ payer, payee, amount }: Paid): void {
  const sky = document.querySelector(".sky");
  const [from, to] = [centreOf(payer), centreOf(payee)];
  if (!sky || !from || !to || sky.childElementCount >= MOST_IN_FLIGHT) return;
  // The arc bends toward the middle of the screen, where the eye is.
  const over = [innerWidth, innerHeight].map(
    (size, axis) => (from[axis] + to[axis] + size / 2) / 3,
  );
  const at = ([x, y]: number[], turn: number, size: number) =>
    `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${size})`;
  for (let behind = NOTES_FROM.filter((least) => amount >= least).length; behind >= 0; behind--) {
    const note = document.createElement("span");
    note.className = "banknote";
    note.textContent = money(amount);
    const flight = sky.appendChild(note).animate(
      [
        { transform: at(from, 0, 0.5), opacity: 0 },
        { transform: at(from, -10, 1), opacity: 1, offset: 0.12, easing: "ease-out" },
        { transform: at(over, 8 - 14 * behind, 1.25), opacity: 1, offset: 0.5, easing: "ease-in" },
        { transform: at(to, -6, 1), opacity: 1, offset: 0.88 },
        { transform: at(to, 0, 0.5), opacity: 0 },
      ],
      { duration: FLIGHT_MS, delay: behind * NOTE_GAP_MS },
    );
    flight.onfinish = flight.oncancel = () => note.remove();
  }
}
