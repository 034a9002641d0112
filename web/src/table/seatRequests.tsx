import { offerBotSeat } from "../room/latecomers";
import { t, tx } from "../text/t";
import { Button } from "../ui/Button";
import type { AtTable } from "./ui_state";

/** For the host, someone who asks for a bot's seat. For that person, how their request stands. */
export function seatRequest({ room, info }: AtTable) {
  if (!room || !info.members) return null;
  const asker = info.members.find((each) => each.seat_request === "open" && each.present);
  if (asker && room.hosting) {
    return (
      <>
        <span>{tx("late.asks", { name: <bdi>{asker.name}</bdi> })}</span>
        <Button small tone="main" onClick={() => offerBotSeat(room, asker)}>
          {t("late.yes")}
        </Button>
        <Button small onClick={() => room.send({ type: "decline_seat", member: asker.id })}>
          {t("late.no")}
        </Button>
      </>
    );
  }
  const own = info.members.find((each) => each.seat_request && room.device.has(each.id));
  if (!own) return null;
  const declined = own.seat_request === "declined";
  const hostIsHere = info.members.some(({ id, present }) => id === info.host && present);
  return (
    <>
      <span>{t(declined ? "door.declined" : hostIsHere ? "late.waiting" : "late.host_away")}</span>
      <Button small onClick={() => room.send({ type: "ask_seat", on: false, by: own.id })}>
        {t(declined ? "ui.close" : "ui.cancel")}
      </Button>
    </>
  );
}
