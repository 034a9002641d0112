import { INCOME_TAX, INCOME_TAX_SHARE, JAIL, SETS, SPACES } from "../protocol/facts";
import type { Settings, Space, View } from "../protocol/messages";
import { shortName } from "../text/board";
import { percent, tightMoney } from "../text/money";
import { type PlainKey, t } from "../text/t";
import type { IconName } from "../ui/icons";

export type Side = "bottom" | "left" | "top" | "right";
export const SIDES: Side[] = ["bottom", "left", "top", "right"];

/** Where a space lies on the 11 by 11 grid, counted from 1. GO is at the bottom right. */
export function placeOf(index: number): { side: Side; row: number; column: number } {
  const side = SIDES[Math.floor(index / 10)];
  const along = index % 10;
  const [row, column] = {
    bottom: [11, 11 - along],
    left: [11 - along, 1],
    top: [1, 1 + along],
    right: [1 + along, 11],
  }[side];
  return { side, row, column };
}

/** The colours in board order, then railroads and utilities. */
export const SET_NAMES = Object.keys(SETS).sort(
  (a, b) => Number(!SPACES[SETS[a][0]].group) - Number(!SPACES[SETS[b][0]].group),
);

export function setOf(index: number): string {
  return SPACES[index].group || SPACES[index].type;
}

export function setLabel(set: string): string {
  return t(`set.${set}` as PlainKey);
}

export function deedsOf(view: View, seat: number): number[] {
  return SET_NAMES.flatMap((set) => SETS[set]).filter((deed) => view.deeds[deed]?.owner === seat);
}

const SPACE_ICONS: Partial<Record<Space["type"], IconName>> = {
  go: "go",
  chance: "chance",
  chest: "chest",
  railroad: "train",
  free_parking: "park",
  go_to_jail: "police",
  jail: "lock",
};
const ODD_ICONS: Record<number, IconName> = { 4: "coins", 12: "bulb", 28: "drop", 38: "diamond" };

export function iconOf(space: Space): IconName | undefined {
  return ODD_ICONS[space.index] ?? SPACE_ICONS[space.type];
}

export function levelText(level: number): string {
  return t("deed.buildings", { level });
}

/** What a space that is no deed pays or charges. */
export function noteOf(space: Space, view: View, rules: Settings): string {
  if (space.type === "go") return tightMoney(rules.go_salary);
  if (space.type === "free_parking" && rules.free_parking === "pot") return tightMoney(view.pot);
  if (space.type !== "tax") return "";
  return space.index === INCOME_TAX && rules.income_tax === "percent"
    ? percent(INCOME_TAX_SHARE)
    : tightMoney(space.amount);
}

/** A token that moves to the jail's corner only visits it. */
export function stopName(space: number): string {
  return space === JAIL ? t("tile.visiting") : shortName(space);
}
