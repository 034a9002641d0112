import { PAR } from "../protocol/facts";
import type { View } from "../protocol/messages";
import { plannedView } from "./manage/planning";
import type { AtTable } from "./ui_state";

/** What the board shows: the position, a plan for it, or after the game its most built-up moment. */
export function shownView(table: AtTable): View {
  const { source, desk, view } = table;
  const height = desk.atHeight.value && source.game.value?.height;
  return height
    ? {
        ...view,
        deeds: height.deeds,
        rent_percent: height.rent_percent === PAR ? undefined : height.rent_percent,
      }
    : plannedView(table);
}
