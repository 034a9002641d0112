import { useState } from "preact/hooks";
import { useRoom } from "../game/socket";
import { inUse, lastSettings } from "../settings/lastUsed";
import { t } from "../text/t";
import { Button } from "../ui/Button";

/** One command, so the room takes all of them or, with a reason, none. */
export function LastSettings() {
  const { room, info } = useRoom();
  const [last] = useState(lastSettings);
  if (!last || !room.hosting) return null;
  const used = inUse(last, info);
  return (
    <Button
      small
      icon={used ? "check" : "undo"}
      refusal={used ? t("lobby.last_in_use") : null}
      onClick={() => room.change("last", true, { type: "configure", ...last })}
    >
      {t("lobby.use_last")}
    </Button>
  );
}
