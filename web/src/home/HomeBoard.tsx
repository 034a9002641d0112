import { useLayoutEffect } from "preact/hooks";
import { DEFAULT_BOARD } from "../protocol/facts";
import { board } from "../text/board";
import { t } from "../text/t";
import { chosenBoard } from "../town/choice";
import { Picker } from "../town/Picker";

/** The board for the next game, which the deeds on the home page show too. */
export function HomeBoard() {
  const chosen = chosenBoard.value;
  useLayoutEffect(() => {
    board.value = chosen;
  }, [chosen]);
  return (
    <div class="home-board">
      <b aria-hidden="true">{t("setting.board")}</b>
      <Picker value={chosen} />
      {chosen !== DEFAULT_BOARD && <small>{t("picker.not_quick")}</small>}
    </div>
  );
}
