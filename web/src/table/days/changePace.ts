import { t } from "../../text/t";
import { confirm } from "../../ui/Confirm";
import type { AtTable } from "../ui_state";
import { showDays } from "./sheet";

/** Says what the other pace means, and then proposes it or agrees to it. */
export function askToChangePace({ source, desk, info }: AtTable, by: number): void {
  const pace = info.settings?.pace === "days" ? "live" : "days";
  confirm(() => ({
    title: t(`days.change.${pace}`),
    text: t(`days.change_help.${pace}`),
    verb: t(source.game.value?.pace_vote ? "finish.agree" : "days.propose"),
    tone: "main",
    onYes: async () => {
      await source.send({ type: "vote_pace", pace, by });
      desk.show(null);
      if (pace === "live") showDays(null);
    },
  }));
}
