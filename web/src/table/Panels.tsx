import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useBorrowedFocus } from "../lib/focus";
import { useDismiss } from "../lib/router";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Name } from "../ui/Name";
import { Clock, holders } from "./Clock";
import type { Editing } from "./trade/editing";
import { isMyMove, useTable } from "./ui_state";

export function tradeTitle({ countering }: Editing): string {
  return countering ? t("trade.counter_offer") : t("trade.title");
}

/** The title of a sheet or panel, with the player's clock, since the dock's may be hidden. */
export function Titled({ children }: { children: ComponentChildren }) {
  const table = useTable();
  const { source, desk, info, seat } = table;
  // Trade covers the dock, where the guide would be.
  if (desk.guide.value && desk.panel.value === "trade" && !desk.sheet.value)
    return desk.guide.value;
  return (
    <span class="row titled">
      <span class="title">{children}</span>
      {seat !== null && holders(table).includes(seat) && (
        <>
          <span class="tag">{t("tag.holding")}</span>
          <Clock />
        </>
      )}
      {source.device.shared.value && seat !== null && <Name player={info.seats[seat]} />}
      {isMyMove(table) && seat !== null && (
        <>
          <span class="tag">
            {t(table.view.waiting?.for === "bid" ? "tag.your_bid" : "tag.your_move")}
          </span>
          <Clock seat={seat} />
        </>
      )}
    </span>
  );
}

/** Manage or Trade on the stage, where the board stays in view. It closes as a sheet does. */
export function DeskPanel(props: { title: string; class: string; children: ComponentChildren }) {
  const { desk } = useTable();
  const panel = useRef<HTMLElement>(null);
  useDismiss(() => desk.open(null));
  useBorrowedFocus(panel);
  return (
    <section
      ref={panel}
      class={`panel desk-panel ${props.class}`}
      aria-label={props.title}
      tabIndex={-1}
      data-focus-home
    >
      <div class="row">
        <h2 class="grow">
          <Titled>{props.title}</Titled>
        </h2>
        <Button
          tone="quiet"
          small
          icon="close"
          label={t("ui.close")}
          onClick={() => desk.open(null)}
        />
      </div>
      {props.children}
    </section>
  );
}
