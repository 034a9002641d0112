import { useEffect } from "preact/hooks";
import { spellCode } from "../lib/codes";
import { navigate } from "../lib/router";
import { useRematchPhase } from "../room/rematch";
import { useRoom } from "../room/room";
import { Dock } from "../table/Dock";
import { Players } from "../table/Players";
import { TableBoard, TableFrame } from "../table/Table";
import { t } from "../text/t";

/** Time to read the results, if someone asks for a rematch at once. */
const RESULTS_MS = 10_000;

export function TvTable() {
  const { room, info } = useRoom();
  const rematch = useRematchPhase(info.rematch) && info.rematch;
  useEffect(() => {
    if (!rematch || room.isMember) return;
    const timer = setTimeout(() => navigate(`/tv/${rematch}`), RESULTS_MS);
    return () => clearTimeout(timer);
  }, [rematch]);
  return (
    <TableFrame>
      <div class="tv-parts" inert={!room.isMember}>
        <TableBoard />
        <Players />
        <Dock />
        <p class="tv-code">{t("table.title", { code: spellCode(info.code) })}</p>
      </div>
    </TableFrame>
  );
}
