import type { Room } from "../game/socket";
import type { MemberView, RoomView } from "../protocol/messages";
import { isolated, t } from "../text/t";
import { confirm } from "../ui/Confirm";

/** Asks the host which bot makes way for someone who has asked to play. */
export function offerBotSeat(room: Room, asker: MemberView): void {
  confirm(() => {
    const { seats, unrated } = room.info.value as RoomView;
    const choices = seats.flatMap(({ bot, name }, seat) => {
      if (!bot || room.playback.view.value?.players[seat].out) return [];
      const run = () => room.send({ type: "give_seat", seat, member: asker.id });
      return [{ verb: t("people.give_seat", { name: isolated(name) }), run }];
    });
    const [first, ...others] = [...choices, { verb: t("ui.cancel"), run: () => {} }];
    return {
      title: t("late.title", { name: isolated(asker.name) }),
      text: t(unrated ? "late.text" : "late.text_rated"),
      verb: first.verb,
      tone: "main",
      onYes: first.run,
      others,
    };
  });
}
