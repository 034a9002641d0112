import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Buildings } from "../board/Buildings";
import { useFit } from "../lib/fit";
import { largeStage, layout, reducedMotion } from "../lib/screen";
import { HOTEL, PAR } from "../protocol/facts";
import type { SeatView, Settings, View } from "../protocol/messages";
import { money, percent } from "../text/money";
import { t, tx } from "../text/t";
import { Button } from "../ui/Button";
import { Toggle } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { lazyPart } from "../ui/lazy";
import { Scroller } from "../ui/Scroller";
import { Sheet } from "../ui/Sheet";
import { Auction } from "./Auction";
import { Buying } from "./Buying";
import { Debt } from "./Debt";
import { Dock } from "./Dock";
import { Moments } from "./Moments";
import { Manage } from "./manage/Manage";
import { OutNotice } from "./OutNotice";
import { DeskPanel, tradeTitle } from "./Panels";
import { RequestBanner } from "./RequestBanner";
import { HeightSwitch, Results } from "./Results";
import { LeadUp, StoryStage } from "./StoryStage";
import { editingOf } from "./trade/editing";
import { OpenOffer } from "./trade/OpenOffer";
import { TradeEditor } from "./trade/TradeEditor";
import { type AtTable, addressed, decisionOf, hasJustGoneOut, useTable } from "./ui_state";

const RoadAhead = lazyPart(() => import("../board/RoadAhead"));

/** The middle of the board. */
export function Stage() {
  const table = useTable();
  const { source, desk, info, view, playing } = table;
  const editing = largeStage.value && editingOf(table);
  const managing = desk.panel.value === "manage" && playing !== null;
  const zooms = layout.value === "tall" || layout.value === "short";
  const idle = !managing && !stageContentOf(table);
  const [road, setRoad] = useState(false);
  const zoom = () => {
    desk.zoomed.value = true;
  };
  return (
    <>
      <Scene inert={Boolean(editing)}>
        <RequestBanner>
          <div class="stage-head">
            {idle && layout.value !== "tv" && (
              <Button
                small
                tone="quiet"
                icon="road"
                label={t("road.label")}
                onClick={() => setRoad(true)}
              />
            )}
            {source.game.value?.height ? <HeightSwitch /> : <Bank view={view} rules={info.rules} />}
            {zooms && idle && (
              <Button small tone="quiet" icon="zoom" label={t("table.zoom")} onClick={zoom} />
            )}
          </div>
        </RequestBanner>
        {managing ? (
          <DeskPanel title={t("tool.manage")} class="managing">
            <Manage seat={playing} />
          </DeskPanel>
        ) : (
          <Focus />
        )}
        {layout.value === "wide" && <Dock />}
      </Scene>
      {editing && (
        <DeskPanel title={tradeTitle(editing)} class="trading">
          <TradeEditor editing={editing} />
        </DeskPanel>
      )}
      {road && (
        <Sheet title={t("road.label")} onClose={() => setRoad(false)}>
          <RoadAhead view={view} players={info.seats} rules={info.rules} seat={playing} />
        </Sheet>
      )}
      {!desk.panel.value && !(reducedMotion.value && stageContentOf(table)) && <Moments />}
    </>
  );
}

export function Scene(props: { inert?: boolean; children: ComponentChildren }) {
  return (
    <div class="scene" ref={useFit<HTMLDivElement>(".board, .table")} inert={props.inert}>
      {props.children}
    </div>
  );
}

/** What takes the stage from the dice, if anything does. */
export function stageContentOf(table: AtTable): ComponentChildren {
  const { source, info, seat } = table;
  const waiting = decisionOf(table);
  if (info.phase === "over") return <Results />;
  if (seat !== null && hasJustGoneOut(table)) return <OutNotice seat={seat} />;
  // A bot decides too quickly for its choice to be read, and the landing says what is for sale.
  if (waiting?.for === "buy" && !isAutomatic(info.seats[waiting.seats[0]]))
    return <Buying space={waiting.space} />;
  if (waiting?.for === "bid") return <Auction auction={waiting} />;
  if (waiting?.for === "trade") return <OpenOffer offer={waiting} />;
  if (waiting?.for === "debt") return <Debt debt={waiting} />;
  return waiting && source.option("claim") ? <Claim /> : null;
}

function isAutomatic({ bot, stand_in }: SeatView): boolean {
  return Boolean(bot || stand_in);
}

export function Focus() {
  const table = useTable();
  const { info, view } = table;
  const matter = stageContentOf(table);
  if (!matter) return <StoryStage />;
  const follows = ["buy", "debt"].includes(view.waiting?.for ?? "");
  const auctioned = view.waiting?.for === "bid" && info.rules.purchase === "auction_all";
  const led = (follows || auctioned) && info.phase === "live" && !hasJustGoneOut(table);
  return (
    <div class="matter">
      {led && <LeadUp />}
      {matter}
    </div>
  );
}

export function Bank({ view, rules }: { view: View; rules: Settings }) {
  return (
    <div class="bank">
      <span data-purse="bank">
        <Icon name="bank" /> <span class="noun">{t("table.bank")}</span>
      </span>
      <span>
        <Buildings level={1} /> {view.houses}{" "}
        <span class="noun">{t("table.houses", { count: view.houses })}</span>
      </span>
      <span>
        <Buildings level={HOTEL} /> {view.hotels}{" "}
        <span class="noun">{t("table.hotels", { count: view.hotels })}</span>
      </span>
      {rules.free_parking === "pot" && (
        <span data-purse="pot">{t("table.pot", { amount: money(view.pot) })}</span>
      )}
      {view.rent_percent && (
        <span class="rate">
          <Icon name="chart" /> {t("table.rents", { rate: percent(view.rent_percent / PAR) })}
        </span>
      )}
    </div>
  );
}

function Claim() {
  const table = useTable();
  const { room, info, view, seat } = table;
  const claim = view.claims.find(({ owner }) => owner === seat);
  return (
    <Scroller class="panel notice stack fits" label={t("claim.title")}>
      <h2>{addressed(table, t("claim.title"))}</h2>
      {claim && (
        <p>
          {tx("claim.text", {
            name: <bdi>{info.seats[claim.payer].name}</bdi>,
            amount: <b>{money(claim.amount)}</b>,
          })}
        </p>
      )}
      {room && <Toggle label={t("claim.always")} {...room.standingOrder("always_claim")} />}
    </Scroller>
  );
}
