import type { EventSettings } from "../../protocol/messages";
import { t } from "../../text/t";
import { confirm } from "../../ui/Confirm";
import { useEvent } from "../Following";
import { roundsToCome } from "../words";

export function askToEnd(onYes: () => unknown): void {
  confirm(() => ({
    title: t("tournament.end_title"),
    text: t("tournament.end_text"),
    verb: t("tournament.end"),
    onYes,
  }));
}

/** Changes the settings. A change that leaves no round to play ends the event, so it asks first. */
export function useConfigure() {
  const { event, change } = useEvent();
  return (to: Partial<EventSettings>) => {
    const send = () => change("PATCH", "", to);
    const left = roundsToCome({ ...event, settings: { ...event.settings, ...to } });
    return event.phase === "between" && left === 0 ? askToEnd(send) : send();
  };
}
