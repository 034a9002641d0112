import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t, tx } from "../text/t";
import { Button } from "../ui/Button";
import { useTable } from "./desk";

/** Offers a bot for a seat that keeps the table waiting. Otherwise it shows its children. */
export function StandInOffer({ children }: { children: ComponentChildren }) {
  const { room, info, view } = useTable();
  const seats = room.you.value.may_replace ?? [];
  const waitedOn = seats.find((seat) => view.waiting?.seats.includes(seat));
  const seat = waitedOn ?? seats.at(0);
  const [dismissed, setDismissed] = useState(false);
  // It comes back when the table next waits for such a seat.
  useEffect(() => {
    if (waitedOn !== undefined || seat === undefined) setDismissed(false);
  }, [waitedOn, seat]);
  if (seat === undefined || dismissed) return <>{children}</>;
  return (
    <div class="stand-in-offer" role="status">
      <span>
        {tx(info.seats[seat].away ? "stand_in.away" : "stand_in.idle", {
          name: <bdi>{info.seats[seat].name}</bdi>,
        })}
      </span>
      <Button small tone="main" onClick={() => room.send({ type: "stand_in", seat, on: true })}>
        {t("stand_in.offer")}
      </Button>
      <Button
        small
        tone="quiet"
        icon="close"
        label={t("stand_in.not_now")}
        onClick={() => setDismissed(true)}
      />
    </div>
  );
}
