import { useRoom } from "../game/socket";
import { DEFAULT_BOARD } from "../protocol/facts";
import type { Board } from "../text/board";
import { t } from "../text/t";
import { Picked, Picker } from "../town/Picker";
import { Setting } from "../ui/fields";

export function BoardSetting() {
  const { room, info } = useRoom();
  const value = room.pending.value("room.board", info.board ?? DEFAULT_BOARD);
  const change = (board: Board) =>
    room.change("room.board", board, { type: "configure", room: { board } });
  return (
    <Setting name={t("setting.board")} help={t("picker.help")}>
      {room.hosting ? <Picker value={value} onChange={change} /> : <Picked value={value} />}
    </Setting>
  );
}
