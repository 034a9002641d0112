import { ReactionFace } from "../board/Face";
import { type Room, useRoom } from "../game/socket";
import { prefs } from "../lib/prefs";
import type { Reacted } from "../protocol/messages";
import { t } from "../text/t";
import { Button } from "../ui/Button";

const REACTIONS: Reacted["reaction"][] = ["nice", "laugh", "wow", "oh_no", "thanks", "good_game"];

export function mayReact(room: Room | null): boolean {
  return prefs.value.reactions && Boolean(room?.game.value) && room?.you.value.seat !== null;
}

/** A button for each reaction. `onPick` is for putting them away again. */
export function Reactions({ onPick }: { onPick: (event: MouseEvent) => void }) {
  const { room } = useRoom();
  return (
    <fieldset class="reactions" aria-label={t("reaction.title")}>
      {REACTIONS.map((reaction) => (
        <Button
          key={reaction}
          tone="quiet"
          label={t(`reaction.${reaction}`)}
          onClick={(event) => {
            // It would be sent after the reconnection, when its moment has passed.
            if (!room.lost.value) room.send({ type: "react", reaction });
            onPick(event);
          }}
        >
          <ReactionFace reaction={reaction} />
        </Button>
      ))}
    </fieldset>
  );
}
