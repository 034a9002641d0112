import { computed, signal } from "@preact/signals";
import type { SeatView, View, You } from "../protocol/messages";

/** The players on this device, and which of them it acts for. */
export class Device {
  readonly players = signal<You[]>([{ member: 0, seat: null }]);
  private readonly chosen = signal(0);
  /** Who last said that they have the device in their hands. */
  private readonly holder = signal(0);
  private readonly waitedOn = signal<number[]>([]);
  private decision = "";

  readonly seated = computed(() => this.players.value.filter(({ seat }) => seat !== null));
  readonly shared = computed(() => this.seated.value.length > 1);
  readonly active = computed(
    () =>
      this.players.value.find(({ member }) => member === this.chosen.value) ??
      this.players.value[0],
  );
  /** It is the active player's move, but they have not taken the device yet. */
  readonly handingOver = computed(() => {
    const { member } = this.active.value;
    return (
      this.shared.value && member !== this.holder.value && this.waitedOn.value.includes(member)
    );
  });

  has(member: number | null): boolean {
    return this.players.value.some((player) => player.member === member);
  }

  take(member: number): void {
    this.chosen.value = this.holder.value = member;
  }

  /** Each new decision passes the device to whoever it waits for. */
  follow(players: You[], view: View | undefined, seats: SeatView[]): void {
    this.players.value = players;
    if (!view) return;
    const seated = players.filter(
      (player): player is You & { seat: number } => player.seat !== null,
    );
    const stillIn = seated.filter(({ seat }) => !view.players[seat].out);
    const waited = stillIn.filter(
      ({ seat }) => view.waiting?.seats.includes(seat) && !seats[seat].stand_in,
    );
    this.waitedOn.value = waited.map(({ member }) => member);
    // The last player left on a device needs no hand-over.
    if (stillIn.length === 1) this.holder.value = stillIn[0].member;

    const current = stillIn.find(({ member }) => member === this.chosen.value);
    const decision = `${view.turns} ${view.waiting?.for} ${this.waitedOn.value}`;
    if (current && decision === this.decision) return;
    this.decision = decision;
    // Make them take the device again, or a tap meant for the hand-over could hit Accept.
    const offered = view.waiting?.for === "trade" && waited.length > 0;
    if (offered && stillIn.length > 1) this.holder.value = 0;
    // In an open auction the device passes in seat order, so that everyone gets to bid.
    const places = (seat: number) => (seat - (current?.seat ?? 0) + seats.length) % seats.length;
    const [next] = waited.sort((a, b) => places(a.seat) - places(b.seat));
    // Once they are all out, it stays with the last to go, who has yet to be told of it.
    const [last] = seated.sort(
      (a, b) => view.ranking.indexOf(a.seat) - view.ranking.indexOf(b.seat),
    );
    this.chosen.value = (next ?? current ?? stillIn[0] ?? last ?? players[0]).member;
  }
}
