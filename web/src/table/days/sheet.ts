import { signal } from "@preact/signals";

export type DaysTab = "news" | "orders" | "time";

/** The open page of the sheet of a game over days. The menu opens it too. */
export const daysTab = signal<DaysTab | null>(null);

export function showDays(tab: DaysTab | null): void {
  daysTab.value = tab;
}
