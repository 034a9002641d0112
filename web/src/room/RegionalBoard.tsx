import { DEFAULT_BOARD } from "../protocol/facts";
import { type Board, boardName } from "../text/board";
import { t } from "../text/t";
import { rememberBoard } from "../town/choice";
import { regionalEdition } from "../town/region";
import { Button } from "../ui/Button";

/** The board of this browser's region in one tap, for someone who still has the default. */
export function RegionalBoard(props: { now: Board; onChange?: (board: Board) => unknown }) {
  const regional = regionalEdition(navigator.languages);
  if (props.now !== DEFAULT_BOARD || regional === DEFAULT_BOARD) return null;
  const choose = () => {
    rememberBoard(regional);
    return props.onChange?.(regional);
  };
  return (
    <Button small icon="flag" onClick={choose}>
      {t("picker.regional", { name: boardName(regional) })}
    </Button>
  );
}
