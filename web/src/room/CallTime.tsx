import { useRoom } from "../game/socket";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { confirm } from "../ui/Confirm";
import { callText } from "./RoundClock";

/** The host's way to end a game fairly: everyone first gets the same number of turns. */
export function CallTime({ onCalled }: { onCalled: () => void }) {
  const { room, info } = useRoom();
  const people = info.seats.filter(({ bot }) => !bot);
  const alone = people.length === 1 && room.device.has(people[0].member);
  const text = callText(info);
  const ask = () =>
    confirm(() => ({
      title: t("tournament.call"),
      text: `${text} ${alone ? t("tournament.call_alone") : ""}`,
      verb: t("tournament.call"),
      tone: "main",
      onYes: () => room.send({ type: "call_time" }).then(onCalled),
    }));
  return (
    <div class="explained">
      <Button icon="timer" onClick={ask}>
        {t("tournament.call")}
      </Button>
      <small class="muted">{text}</small>
    </div>
  );
}
