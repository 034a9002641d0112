import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Board } from "../board/Board";
import type { Deal } from "../game/position";
import { layout, useTitle } from "../lib/screen";
import { Tool } from "../table/Tools";
import { tell } from "../text/phrase";
import { t, tx } from "../text/t";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import type { IconName } from "../ui/icons";
import { HomeLink } from "../ui/Logo";
import { Preferences } from "../ui/Preferences";
import { Scroller } from "../ui/Scroller";
import { Sheet } from "../ui/Sheet";
import { Amount } from "./Amount";
import { BrushPanel } from "./Brushes";
import { afterDeal, newDeal, offerOf, withOtherPaying } from "./deal";
import type { Brush, Entry } from "./entry";
import { type Judgement, troubleOf, useJudgement } from "./judgement";
import { Standing } from "./Standing";
import { BotsSheet, MenuSheet, PlayersSheet, RulesSheet, type SheetName } from "./sheets";
import { playersOf, viewOf } from "./shown";
import { DealDetails, Verdict } from "./Verdict";

const BRUSHES: [Brush, IconName][] = [
  ["deeds", "flag"],
  ["houses", "house"],
  ["mortgages", "bank"],
  ["cash", "coins"],
  ["tokens", "car"],
];

/** The board on which a position is entered, and a deal is checked. */
export function Editor({ entry, onTry }: { entry: Entry; onTry: () => void }) {
  const position = entry.position.value;
  const { deal } = position;
  const judgement = useJudgement(position);
  const trouble = judgement.error && troubleOf(judgement.error, position);
  const refusal = judgement.stale ? undefined : trouble?.text;
  const [sheet, setSheet] = useState<SheetName | null>(null);
  const wide = layout.value === "wide";
  useTitle(t("analysis.title"));

  const details = deal && <DealDetails entry={entry} deal={deal} judgement={judgement} />;
  const sheets: Record<SheetName, [string, ComponentChildren]> = {
    players: [t("table.players"), <PlayersSheet key="" entry={entry} />],
    rules: [t("analysis.rules"), <RulesSheet key="" entry={entry} />],
    bots: [t("analysis.bots"), <BotsSheet key="" position={position} />],
    menu: [
      t("analysis.title"),
      <MenuSheet key="" entry={entry} refusal={refusal} onOpen={setSheet} />,
    ],
    details: [t("trade.details"), details],
    prefs: [t("prefs.title"), <Preferences key="" />],
  };
  const standing = <Standing entry={entry} judgement={judgement} />;
  const dock = (
    <section class="entry-dock" aria-label={t("dock.title")} tabIndex={-1} data-focus-home>
      {deal ? (
        <DealCash entry={entry} deal={deal} onDetails={wide ? null : () => setSheet("details")} />
      ) : (
        <BrushRow entry={entry} onPlayers={() => setSheet("players")} />
      )}
      <div class="row entry-actions">
        <Button icon="menu" label={t("menu.title")} onClick={() => setSheet("menu")} />
        <Button
          icon="undo"
          label={t("analysis.undo")}
          repeats
          refusal={entry.earlier.value.length ? null : t("analysis.no_undo")}
          onClick={() => entry.undo()}
        />
        {deal ? (
          <DealActions entry={entry} deal={deal} judgement={judgement} />
        ) : (
          <>
            <Button class="grow" refusal={refusal} onClick={onTry}>
              {t("analysis.try")}
            </Button>
            <Button class="grow" tone="main" onClick={() => entry.changeDeal(newDeal(position))}>
              {t("analysis.check")}
            </Button>
          </>
        )}
      </div>
      {wide && details && (
        <Scroller class="entry-details" label={t("trade.details")}>
          {details}
        </Scroller>
      )}
    </section>
  );
  const keypad = !deal && entry.brush.value === "cash";
  return (
    <main class={`table entering ${layout.value}`}>
      <h1 class="unseen">{t("analysis.title")}</h1>
      {/* Neighbouring tiles and keys are tapped in quick succession. */}
      <div class="quick-taps" data-repeats>
        <Board
          noRents
          view={viewOf(position)}
          players={playersOf(position)}
          rules={position.rules}
          lit={trouble?.space ? [trouble.space] : deal?.deeds}
          onPick={(space) => entry.tapSpace(space)}
        >
          <Scroller class="panel stack entry-stage" label={t("analysis.title")}>
            {trouble && (
              <p class="warning" role="alert">
                {trouble.text}
              </p>
            )}
            {entry.wentBack.value && !keypad && <p role="status">{t("analysis.went_back")}</p>}
            {entry.replaced.value && !keypad && (
              <small role="status">{t("analysis.set_aside")}</small>
            )}
            {deal ? (
              !trouble && <Verdict entry={entry} deal={deal} judgement={judgement} />
            ) : (
              <BrushPanel entry={entry} />
            )}
            {judgement.found?.chances === null && !keypad && (
              <small class="muted">{t("analysis.no_model")}</small>
            )}
          </Scroller>
        </Board>
      </div>
      {wide ? (
        <div class="aside">
          <div class="row">
            <HomeLink />
            <b>{t("analysis.title")}</b>
          </div>
          {standing}
          {dock}
        </div>
      ) : (
        <>
          {standing}
          {dock}
        </>
      )}
      {sheet && (
        <Sheet key={sheet} title={sheets[sheet][0]} onClose={() => setSheet(null)}>
          {sheets[sheet][1]}
        </Sheet>
      )}
    </main>
  );
}

function BrushRow({ entry, onPlayers }: { entry: Entry; onPlayers: () => void }) {
  const choose = (brush: Brush) => {
    entry.brush.value = brush;
    // These two go round the table.
    if (brush === "cash" || brush === "tokens") entry.seat.value = 0;
  };
  return (
    <div class="brushes">
      <Tool icon="people" text={t("table.players")} onClick={onPlayers} />
      {BRUSHES.map(([brush, icon]) => (
        <Tool
          key={brush}
          icon={icon}
          text={t(`analysis.brush.${brush}`)}
          pressed={brush === entry.brush.value}
          onClick={() => choose(brush)}
        />
      ))}
    </div>
  );
}

function DealCash(props: { entry: Entry; deal: Deal; onDetails: (() => void) | null }) {
  const { entry, deal, onDetails } = props;
  if (deal.seats.length < 2) return <p class="deal-cash muted">{t("analysis.pick_two")}</p>;
  const { name, token } = playersOf(entry.position.value)[deal.seats[0]];
  const swap = () => entry.changeDeal(withOtherPaying(deal));
  return (
    <div class="row deal-cash">
      <Button small token={token} onClick={swap}>
        <span class="shortened">{tx("analysis.pays", { name: <bdi>{name}</bdi> })}</span>
        <Icon name="trade" label={t("analysis.swap")} />
      </Button>
      <Amount
        label={t("analysis.deal_cash")}
        value={deal.cash}
        onChange={(cash) => entry.changeDeal({ ...deal, cash }, "deal")}
      />
      {onDetails && (
        <Button small onClick={onDetails}>
          {t("trade.details")}
        </Button>
      )}
    </div>
  );
}

function DealActions(props: { entry: Entry; deal: Deal; judgement: Judgement }) {
  const { entry, deal, judgement } = props;
  const position = entry.position.value;
  const check = judgement.stale ? null : judgement.found?.deal;
  let refusal = check ? tell(check.fault, playersOf(position)) : t("analysis.unchecked");
  if (!offerOf(position)) refusal = t("refusal.empty_deal");
  const make = () => check && entry.change(afterDeal(position, deal, check.sides));
  return (
    <>
      <Button class="grow" onClick={() => entry.changeDeal(null)}>
        {t("analysis.no_deal")}
      </Button>
      <Button class="grow" tone="main" refusal={refusal} onClick={make}>
        {t("analysis.make")}
      </Button>
    </>
  );
}
