import { useState } from "preact/hooks";
import { useRoom } from "../game/socket";
import { readStored, store } from "../lib/prefs";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Sheet } from "../ui/Sheet";

const KEPT_ROOMS = 40;

/** Says once that moves were lost: the server was restored, or is behind what this browser saw. */
export function LostMovesNotice() {
  const { room, info } = useRoom();
  const [told, setTold] = useState(() => readStored<string[]>("restored") ?? []);
  const restore = info.restored_step === null ? null : `${info.code} ${info.restored_step}`;
  const restored = restore !== null && !told.includes(restore);
  const count = room.lostMoves.value;
  if (room.screen || !(restored || count)) return null;
  const close = () => {
    room.lostMoves.value = 0;
    if (!restored) return;
    const all = [restore, ...told].slice(0, KEPT_ROOMS);
    store("restored", all);
    setTold(all);
  };
  return (
    <Sheet title={restored ? t("loss.restored_title") : t("loss.title")} onClose={close}>
      <div class="stack">
        <p>{restored ? t("loss.restored") : t("loss.seen", { count })}</p>
        <Button tone="main" onClick={close}>
          {t("ui.close")}
        </Button>
      </div>
    </Sheet>
  );
}
