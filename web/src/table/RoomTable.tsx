import { useRoom } from "../game/socket";
import { spellCode } from "../lib/codes";
import { prefs } from "../lib/prefs";
import { t } from "../text/t";
import { lazy } from "../ui/lazy";
import { Table } from "./Table";

const Tips = lazy(
  () => import("./tips/Tips"),
  () => null,
);

const Days = lazy(
  () => import("./days/Days"),
  () => null,
);

export function RoomTable() {
  const { room, info } = useRoom();
  // Where a loss is still rated, tips would help against someone who has not agreed to that.
  const mayHelp = info.unrated && !info.no_hints && (!info.loss_counts || room.you.value.may_hint);
  const tips = prefs.value.tips && mayHelp && info.phase === "live";
  const { days, pace_vote } = room.game.value ?? {};
  return (
    <Table source={room} title={t("table.title", { code: spellCode(room.code) })}>
      {tips && <Tips />}
      {(days || pace_vote) && <Days />}
    </Table>
  );
}
