import { deedsOf } from "../board/spaces";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Dock } from "./Dock";
import { Manage } from "./manage/Manage";
import { PlayerPanel } from "./Players";
import { RequestBanner } from "./RequestBanner";
import { Focus, Scene } from "./Stage";
import { type AtTable, decisionOf, hasJustGoneOut, useTable } from "./ui_state";

/** A phone beside a TV: my cash, my deeds and my decision, with no board. */
export default function HandView() {
  const table = useTable();
  const { desk, info, view } = table;
  const seat = table.seat ?? 0;
  return (
    <>
      <div class="row hand-head">
        <PlayerPanel
          player={info.seats[seat]}
          seat={seat}
          view={view}
          deciding={view.turn === seat}
          onClick={() => desk.show({ kind: "player", seat })}
        />
        <Button onClick={() => desk.showHand(false)}>{t("hand.board")}</Button>
      </div>
      <div class="stage felt">
        <Scene>
          <RequestBanner>
            <div />
          </RequestBanner>
          {(concernsMe(table) && desk.panel.value !== "manage") || !deedsOf(view, seat).length ? (
            <Focus />
          ) : (
            <section class="panel desk-panel held" aria-label={t("manage.title")}>
              <h2 class="unseen">{t("manage.title")}</h2>
              <Manage seat={seat} />
            </section>
          )}
        </Scene>
      </div>
      <Dock />
    </>
  );
}

function concernsMe(table: AtTable): boolean {
  const { source, info, seat } = table;
  const waiting = decisionOf(table);
  if (info.phase === "over" || hasJustGoneOut(table) || source.option("claim")) return true;
  if (!waiting || seat === null || waiting.for === "roll" || waiting.for === "manage") return false;
  if (waiting.for === "bid") return waiting.bidders.includes(seat);
  return waiting.seats.includes(seat) || (waiting.for === "trade" && waiting.from === seat);
}
