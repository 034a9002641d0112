import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { prefs, readStored, store } from "../../lib/prefs";
import type { YourDays } from "../../protocol/messages";
import { t } from "../../text/t";
import { Button } from "../../ui/Button";
import { Sheet } from "../../ui/Sheet";
import { Tabs } from "../../ui/Tabs";
import { Titled } from "../Panels";
import { useTable } from "../ui_state";
import { daysBanner } from "./banner";
import { useHiddenAlerts } from "./hiddenAlerts";
import { Offers, useSentToast, waitingFor } from "./Offers";
import { Orders } from "./Orders";
import { daysTab, showDays } from "./sheet";
import { NoticeSettings, TimeOff } from "./TimeOff";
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

/** For the game that was last open here: the look whose news each seat has been shown. */
interface Shown {
  code: string;
  looks: Record<number, number>;
}

function shownLooks(code: string): Shown["looks"] {
  const shown = readStored<Shown>("days-shown");
  return shown?.code === code ? shown.looks : {};
}

const FIRST_LOOKS = 3;

/** Without alerts the game waits in silence, so a player's first looks offer the switch. */
function AlertsForNewcomer({ look }: { look: number }) {
  const [wasOff] = useState(!prefs.peek().alerts && !readStored("notices"));
  return wasOff && look <= FIRST_LOOKS ? <NoticeSettings /> : null;
}

function Visit({ days, seat }: { days: YourDays; seat: number }) {
  const { source, view, info } = useTable();
  const { code } = source;
  useHiddenAlerts(code);
  useSentToast(days, seat);
  const since = days.since_turn;
  const first = days.look === 1 || since === 0;
  const waiting = waitingFor(days, seat);
  const tab = daysTab.value;
  const noteShown = () =>
    store("days-shown", { code, looks: { ...shownLooks(code), [seat]: days.look } });
  // Once in each look, however often the page is reloaded or the device is passed round.
  useEffect(() => {
    if (days.idle || shownLooks(code)[seat] === days.look) return;
    // At a first look the orders come first, unless they have played already.
    const missed = since ? days.moved_on : info.seats.length < view.turns;
    const accepted = days.offers.some((it) => it.agreed && it.terms.action.seat === seat);
    if (waiting > 0 || missed || accepted) showDays("news");
    else if (first) showDays("orders");
    else noteShown();
  }, [days.look, days.idle]);
  // Only once it is closed, so that a reload does not lose the news.
  useEffect(() => (tab ? noteShown : undefined), [!tab, days.look]);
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
            <WhileAway key={days.look} days={days} seat={seat} brief={waiting > 0} />
            <Offers days={days} seat={seat} />
            <AlertsForNewcomer look={days.look} />
            <Button
              tone={waiting ? "plain" : "main"}
              onClick={first ? () => showDays("orders") : close}
            >
              {t(first ? "days.to_orders" : "days.to_table")}
            </Button>
          </>
        )}
      </div>
    </Sheet>
  );
}
