import { useRoom } from "../game/socket";
import { spellCode } from "../lib/codes";
import { t } from "../text/t";
import { Table } from "./Table";

export function RoomTable() {
  const { room } = useRoom();
  return <Table source={room} title={t("table.title", { code: spellCode(room.code) })} />;
}
