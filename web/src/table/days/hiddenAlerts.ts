import { useEffect } from "preact/hooks";
import { ask } from "../../api/http";
import { alertIfHidden } from "../../lib/alerts";
import { spellCode } from "../../lib/codes";
import { prefs, readStored } from "../../lib/prefs";
import type { Listing } from "../../protocol/messages";
import { t } from "../../text/t";

const ASK_EVERY_MS = 60_000;

/**
 * A hidden tab has no socket, since that would be a look. So if no notice can reach this device,
 * the tab asks whether the game needs it, and alerts as a live game's would.
 */
export function useHiddenAlerts(code: string): void {
  const { alerts } = prefs.value;
  useEffect(() => {
    if (!alerts) return;
    let told = "";
    const timer = setInterval(async () => {
      if (!document.hidden || readStored("notices")) return;
      const game = await ask<Listing>("GET", `/api/rooms/${code}`).catch(() => null);
      if (!game) return;
      const { phase, needs_you: needs, turns } = game;
      const news =
        phase === "over" || needs === "end"
          ? t("table.over")
          : needs
            ? t(`listing.needs.${needs}`)
            : "";
      const about = needs === "move" ? `${news} ${turns}` : news;
      if (news && about !== told) alertIfHidden(news, spellCode(code));
      told = about;
    }, ASK_EVERY_MS);
    return () => clearInterval(timer);
  }, [code, alerts]);
}
