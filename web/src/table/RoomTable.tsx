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
  const tips = prefs.value.tips && info.unrated && !info.no_hints && info.phase === "live";
  const { days, pace_vote } = room.game.value ?? {};
  return (
    <Table source={room} title={t("table.title", { code: spellCode(room.code) })}>
      {tips && <Tips />}
      {(days || pace_vote) && <Days />}
    </Table>
  );
}
