import { enter, showError } from "../api/http";
import { prefs } from "../lib/prefs";
import { chosenBoard } from "../town/choice";

/** A new game that begins at once, on the board and at the level last chosen. */
export function playAgainstBots(): Promise<void> {
  const asked = {
    kind: "bots",
    contribute: true,
    board: chosenBoard.value,
    level: prefs.value.level,
  };
  return enter("/api/rooms", asked).catch(showError);
}
