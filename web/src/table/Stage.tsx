import { Dice } from "../board/Dice";
import { DrawnCard } from "../board/DrawnCard";
import type { Playback } from "../board/playback";
import { Buildings } from "../board/Tile";
import { layout } from "../lib/screen";
import { HOTEL, PAR } from "../protocol/facts";
import type { Settings, View } from "../protocol/messages";
import { type NamedLine, namedThen } from "../room/log";
import { money, percent } from "../text/money";
import { t, tx } from "../text/t";
import { Button } from "../ui/Button";
import { Toggle } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Logo } from "../ui/Logo";
import { BeatText } from "../ui/Name";
import { Auction } from "./Auction";
import { Buying } from "./Buying";
import { Debt } from "./Debt";
import { Dock } from "./Dock";
import { decisionOf, useTable } from "./desk";
import { OpenOffer } from "./OpenOffer";
import { PanelBody, panelTitle } from "./Panels";
import { Requests } from "./Requests";
import { Results } from "./Results";

const RECENT = 3;
/** Enough to find that many which are worth telling. */
const RECENT_LINES = 4 * RECENT;

/** The middle of the board. */
export function Stage() {
  const { desk, info, view } = useTable();
  const wide = layout.value === "wide";
  const panel = wide ? desk.panel.value : null;
  return (
    <div class="scene">
      <Requests>
        <Bank view={view} rules={info.rules} />
      </Requests>
      {panel ? (
        <section class="panel desk-panel" aria-label={panelTitle(panel)}>
          <div class="row">
            <h2 class="grow">{panelTitle(panel)}</h2>
            <Button
              tone="quiet"
              small
              icon="close"
              label={t("ui.close")}
              onClick={() => desk.open(null)}
            />
          </div>
          <PanelBody panel={panel} />
        </section>
      ) : (
        <Focus />
      )}
      {wide && <Dock />}
    </div>
  );
}

export function Focus() {
  const table = useTable();
  const { room, info } = table;
  const waiting = decisionOf(table);
  if (info.phase === "over") return <Results />;
  if (waiting?.for === "buy") return <Buying space={waiting.space} />;
  if (waiting?.for === "bid") return <Auction auction={waiting} />;
  if (waiting?.for === "trade") return <OpenOffer offer={waiting} />;
  if (waiting?.for === "debt") return <Debt debt={waiting} />;
  if (waiting && room.option("claim")) return <Claim />;
  const lines = namedThen(room.log.lines.value.slice(-RECENT_LINES), info.seats);
  return <Throw playback={room.playback} lines={lines} />;
}

export function Bank({ view, rules }: { view: View; rules: Settings }) {
  return (
    <div class="bank">
      <span data-purse="bank">
        <Icon name="bank" /> {t("table.bank")}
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

/** The dice or the card just drawn, and the last few events. */
function Throw(props: { playback: Playback; lines: NamedLine[] }) {
  const { view, beat, card } = props.playback;
  return (
    <div class={`throw ${card.value ? "with-card" : ""}`}>
      <div class="crest">
        <span class="deck chance">
          <Icon name="chance" />
        </span>
        <Logo />
        <span class="deck chest">
          <Icon name="chest" />
        </span>
      </div>
      <Dice dice={view.value?.dice ?? null} beat={beat.value} />
      {card.value && <DrawnCard beat={card.value} />}
      <Recent lines={props.lines.filter(({ text }) => text !== card.value?.text)} />
    </div>
  );
}

/** The newest comes first, and is drawn last: so it is the oldest that a small stage leaves out. */
export function Recent(props: { lines: NamedLine[]; spoken?: boolean }) {
  const told = props.lines
    .slice(-RECENT_LINES)
    .filter(({ event }) => event?.event !== "turn_began");
  return (
    <ol
      class="recent"
      aria-hidden={props.spoken === undefined}
      aria-live={props.spoken ? "polite" : "off"}
    >
      {told
        .slice(-RECENT)
        .reverse()
        .map((line, at) => (
          <li key={at}>
            <BeatText beat={line} players={line.players} />
          </li>
        ))}
    </ol>
  );
}

function Claim() {
  const { room, info, view, seat } = useTable();
  const claim = view.claims.find(({ owner }) => owner === seat);
  return (
    <div class="panel notice stack">
      <h2>{t("claim.title")}</h2>
      {claim && (
        <p>
          {tx("claim.text", {
            name: <bdi>{info.seats[claim.payer].name}</bdi>,
            amount: <b>{money(claim.amount)}</b>,
          })}
        </p>
      )}
      <Toggle label={t("claim.always")} {...room.standingOrder("always_claim")} />
    </div>
  );
}
