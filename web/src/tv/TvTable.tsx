import { useEffect } from "preact/hooks";
import { useRoom } from "../game/socket";
import { spellCode } from "../lib/codes";
import { navigate } from "../lib/router";
import { RoundClock, tableName } from "../room/RoundClock";
import { useRematchPhase } from "../room/rematch";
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
  const title = t("table.title", { code: spellCode(info.code) });
  return (
    <TableFrame source={room} title={title}>
      <div class="tv-parts" inert={!room.isMember}>
        <TableBoard />
        <Players />
        <Dock />
        <p class="tv-code">
          <RoundClock />
          {info.placard ? <bdi>{`${info.placard.name} · ${tableName(info.placard)}`}</bdi> : title}
        </p>
      </div>
    </TableFrame>
  );
}
