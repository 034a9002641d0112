import { useRoom } from "../game/socket";
import { isolated, t } from "../text/t";
import { Toggle } from "../ui/fields";

/** The host's switch for one person's hints. */
export function AllowHints({ seat }: { seat: number }) {
  const { room, info } = useRoom();
  const { member, name, program, hinted, exit } = info.seats[seat];
  const playing = member !== null && !program && !exit && info.phase !== "over";
  // Someone alone among bots has hints already.
  const alone = info.phase === "live" && info.seats.every(({ bot }, at) => bot || at === seat);
  if (!room.hosting || info.no_hints || !playing || (alone && !hinted)) return null;
  const key = `hints.${member}`;
  return (
    <Toggle
      label={t("people.allow_hints", { name: isolated(name) })}
      help={t(info.phase === "lobby" ? "people.allow_hints_lobby" : "people.allow_hints_live")}
      value={room.pending.value(key, hinted)}
      onChange={(on) => room.change(key, on, { type: "allow_hints", member, on })}
    />
  );
}
