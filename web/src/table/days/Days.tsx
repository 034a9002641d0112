import { useEffect, useLayoutEffect } from "preact/hooks";
import type { YourDays } from "../../protocol/messages";
import { t } from "../../text/t";
import { Button } from "../../ui/Button";
import { Sheet } from "../../ui/Sheet";
import { Tabs } from "../../ui/Tabs";
import { Titled } from "../Panels";
import { useTable } from "../ui_state";
import { daysBanner } from "./banner";
import { Offers, waitingFor } from "./Offers";
import { Orders } from "./Orders";
import { daysTab, showDays } from "./sheet";
import { TimeOff } from "./TimeOff";
import { WhileAway } from "./WhileAway";
import "./days.css";

/** What a game over days adds to the table. A live game loads it for a vote on its pace. */
export default function Days() {
  const table = useTable();
  const { source, desk, playing } = table;
  const { days } = source.you.value;
  useLayoutEffect(() => {
    desk.paceBanner.value = daysBanner(table);
  });
  useEffect(
    () => () => {
      desk.paceBanner.value = null;
      showDays(null);
    },
    [desk],
  );
  return days && playing !== null ? <Visit key={playing} days={days} seat={playing} /> : null;
}

function Visit({ days, seat }: { days: YourDays; seat: number }) {
  const { view } = useTable();
  const since = days.since_turn;
  const waiting = waitingFor(days, seat);
  // Each new look has another `since_turn`.
  useEffect(() => {
    if (waiting > 0 || (since > 0 && since < view.turns)) showDays("news");
    else if (since === 0) showDays("orders");
  }, [since]);
  const tab = daysTab.value;
  if (!tab) return null;
  const close = () => showDays(null);
  return (
    <Sheet title={<Titled>{t("days.title")}</Titled>} onClose={close}>
      <div class="stack days-sheet">
        <Tabs
          tabs={[
            ["news", t("days.tab.news")],
            ["orders", t("days.tab.orders")],
            ["time", t("days.tab.time")],
          ]}
          open={tab}
          onOpen={showDays}
          badges={{ news: waiting }}
        />
        {tab === "orders" && <Orders saved={days.orders} />}
        {tab === "time" && <TimeOff days={days} seat={seat} />}
        {tab === "news" && (
          <>
            <WhileAway key={since} since={since} seat={seat} />
            <Offers days={days} seat={seat} />
            <Button tone={waiting ? "plain" : "main"} onClick={close}>
              {t("days.to_table")}
            </Button>
          </>
        )}
      </div>
    </Sheet>
  );
}
