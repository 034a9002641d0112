import type { EventSeat, EventTable } from "../protocol/messages";
import { minutesAndSeconds } from "../room/RoundClock";
import { money } from "../text/money";
import { t } from "../text/t";
import { Chip, Icon } from "../ui/Icon";
import { nameOf, pointsText } from "./words";

/**
 * A table's people: in their seats while they play, and by place with their points afterwards.
 * At a `slow` table, whoever it waits for has the time that they have taken.
 */
export function Seats({ table, slow }: { table: EventTable; slow?: boolean }) {
  const over = table.state === "over";
  const seats = over ? [...table.seats].sort((a, b) => placeOf(a) - placeOf(b)) : table.seats;
  return (
    <span class="seat-lines">
      {seats.map((seat) => (
        <span key={seat.player} class={`row ${seat.out ? "is-out" : ""}`}>
          <Chip token={seat.token} />
          <bdi class="shortened grow">{nameOf(seat)}</bdi>
          {seat.player === table.winner && <Icon name="trophy" label={t("tournament.winner")} />}
          {!over && !seat.out && <Absence seat={seat} />}
          {slow && seat.waited_on ? (
            <span class="figure-of held-up">
              <Icon name="timer" label={t("tournament.holding_up")} />{" "}
              {minutesAndSeconds(table.waiting_ms)}
            </span>
          ) : (
            <span class="figure-of">{over ? pointsOf(seat) : assetsOf(seat)}</span>
          )}
        </span>
      ))}
    </span>
  );
}

const placeOf = ({ place }: EventSeat) => place ?? Number.MAX_SAFE_INTEGER;

function pointsOf({ points }: EventSeat): string {
  return points === null ? "" : t("tournament.points_short", { points: pointsText(points) });
}

export function assetsOf({ out, assets }: EventSeat): string {
  return out ? t("results.out") : assets === null ? "" : money(assets);
}

function Absence({ seat }: { seat: EventSeat }) {
  if (seat.stand_in) return <Icon name="bot" label={t("seat.stand_in")} />;
  return seat.away || !seat.came ? <Icon name="away" label={t("seat.away")} /> : null;
}
