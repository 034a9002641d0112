import { setOf } from "../board/spaces";
import type { Guidance, Offer } from "../protocol/messages";
import { changesOf, type Levels } from "../table/manage/levels";
import { wantedBy } from "../table/manage/planning";
import { editingOf } from "../table/trade/editing";
import type { AtTable } from "../table/ui_state";
import { shortName } from "../text/board";
import { tell } from "../text/phrase";
import { t } from "../text/t";
import { CLOSE } from "./usePointer";

/** A sentence, and a selector for the control that it is about. */
export interface Cue {
  text: string;
  target?: string;
}

export const MAIN = ".main-action";
const tool = (icon: string) => `.tools .tool:has([data-icon="${icon}"])`;

/** The next tap towards the lesson's task, from whatever the player has open. */
export function cueFor(table: AtTable, { say, moves: [move], levels }: Guidance): Cue {
  const [panel, text] = [table.desk.panel.value, tell(say)];
  if (panel === "trade" && move.do === "offer") return inTrade(table, move);
  if (panel === "manage" && levels) return inManage(table, levels);
  if (move.seat !== table.seat) return { text };
  if (panel)
    return { text: t("learn.tap.close"), target: `:is(.sheet.full, .desk-panel) ${CLOSE}` };
  if (move.do === "offer") return { text, target: tool("trade") };
  // The dock has a button for building, and it comes first on the page.
  if (levels) return { text, target: `.actions .to-manage, ${tool("house")}` };
  return { text, target: move.do === "pay_fine" ? ".to-pay_fine" : MAIN };
}

function inTrade(table: AtTable, offer: Offer): Cue {
  const draft = editingOf(table)?.draft;
  const sides = (["take", "give"] as const).map((side) => {
    const { deeds = [], cards = [], cash = "" } = draft?.[side] ?? {};
    const asked = offer[side]?.deeds ?? [];
    const extra = cash.trim() || cards.length || deeds.some((each) => !asked.includes(each));
    return { side, extra, deed: asked.find((each) => !deeds.includes(each)) };
  });
  if (sides.some(({ extra }) => extra)) {
    return { text: t("learn.tap.clear"), target: ".sending > .button" };
  }
  const next = sides.find(({ deed }) => deed);
  if (!next?.deed) return { text: t("learn.tap.send"), target: ".sending .send" };
  const text = t(`learn.tap.${next.side}`, { space: shortName(next.deed) });
  return { text, target: `.pick-${next.deed}` };
}

function inManage(table: AtTable, levels: Levels): Cue {
  const [wanted, goal] = [wantedBy(table), changesOf(levels, table.view, table.seat ?? 0)];
  const planned = Object.keys(wanted).map(Number);
  if (planned.some((deed) => !(wanted[deed] <= goal[deed]))) {
    return { text: t("learn.tap.clear"), target: ".actions .button" };
  }
  const deed = Object.keys(goal)
    .map(Number)
    .find((each) => wanted[each] !== goal[each]);
  if (deed === undefined) return { text: t("learn.tap.confirm"), target: MAIN };
  const row = goal[deed] ? `[data-set="${setOf(deed)}"] .set-head` : `[data-deed="${deed}"]`;
  return {
    text: goal[deed]
      ? t("learn.tap.build", { count: goal[deed] })
      : t("learn.tap.lift", { space: shortName(deed) }),
    target: `.manage ${row} .stepper:last-child`,
  };
}
