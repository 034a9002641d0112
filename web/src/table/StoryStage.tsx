import { Dice } from "../board/Dice";
import { DrawnCard } from "../board/DrawnCard";
import { Pawn } from "../board/Pawn";
import { earningText } from "../board/rentText";
import { setOf } from "../board/spaces";
import { Landmark } from "../board/Tile";
import { namedThen } from "../game/log";
import { JAIL, SPACES } from "../protocol/facts";
import type { Paid } from "../protocol/messages";
import { breakableAtEnding, spaceName } from "../text/board";
import { money } from "../text/money";
import { t, tx } from "../text/t";
import { Icon } from "../ui/Icon";
import { Name } from "../ui/Name";
import { RunText } from "./log/LogView";
import { Recap } from "./log/Recap";
import { sinceLastTurn } from "./log/summary";
import { Portrait } from "./Players";
import { isPayment, type Landing, type News, type Story, storyOf } from "./story";
import { type AtTable, decisionOf, useTable } from "./ui_state";

const PARTY_ICONS = { bank: "bank", pot: "park", several: "people" } as const;

function storyAt({ source, info }: AtTable): Story {
  const lines = namedThen(source.log.lines.value, info.seats);
  return storyOf(lines, source.playback.beat.value, (seat) => Boolean(info.seats[seat].bot));
}

/** The stage between decisions: the throw, where it led, and who paid whom. */
export function StoryStage() {
  const table = useTable();
  const { source, info, seat } = table;
  const { thrown, landing, card, news } = storyAt(table);
  // A person's throw has the stage to itself. A bot's is so quick that the last landing stays.
  const cleared = landing?.past && thrown && !info.seats[thrown.seat].bot;
  const waiting = decisionOf(table);
  const begins = waiting?.for === "roll" && !waiting.doubles && waiting.seats[0] === seat;
  const lines = namedThen(source.log.lines.value, info.seats);
  const since = begins && seat !== null ? sinceLastTurn(lines, seat) : [];
  const [latest, older] = news
    .slice(0, 2)
    .map((each) => <Slip key={each.lines[0].id} news={each} />);
  // The dice give way to what must be read: a recap, or a second payment of the same throw.
  const crowded = since.length > 0 || news[1]?.past === false;
  return (
    <div class={`tale ${crowded ? "crowded" : ""}`}>
      <div class="now">
        <div class={`throw ${card ? "with-card" : ""}`}>
          <Throw thrown={thrown} />
          {card ? (
            <DrawnCard beat={card} players={info.seats} />
          ) : (
            landing &&
            !cleared && <LandingCard key={`${landing.seat} ${landing.space}`} {...landing} />
          )}
        </div>
        {latest}
      </div>
      {since.length && seat !== null ? <Recap lines={since} seat={seat} /> : older}
    </div>
  );
}

/** Above a decision: the dice and the card that led to it, and any payment on the way. */
export function LeadUp() {
  const table = useTable();
  const { thrown, card, news } = storyAt(table);
  const paid = news[0] && isPayment(news[0]) && !news[0].past && news[0];
  return (
    <>
      <div class="lead-up">
        {thrown && <Dice dice={thrown.dice} beat={null} />}
        {paid && <Slip news={paid} />}
      </div>
      {card && <DrawnCard beat={card} players={table.info.seats} />}
    </>
  );
}

function Throw({ thrown }: Pick<Story, "thrown">) {
  const { source, info, view } = useTable();
  const beat = source.playback.beat.value;
  const name = thrown && <bdi class="shortened">{info.seats[thrown.seat].name}</bdi>;
  const rolling = beat?.event?.event === "threw";
  return (
    <div class="tray">
      <Dice dice={thrown?.dice ?? view.dice} beat={beat} />
      <p aria-hidden="true">
        {thrown && !rolling
          ? tx("stage.threw", { name, count: thrown.dice[0] + thrown.dice[1] })
          : name}
      </p>
    </div>
  );
}

function LandingCard({ seat, space, jailed, past }: Landing) {
  const { info, view } = useTable();
  const [deed, { price, type }] = [view.deeds[space], SPACES[space]];
  const jail = jailed ? t("seat.in_jail") : t("stage.visiting");
  return (
    <div
      class={`landing ${type} ${past ? "past" : ""}`}
      data-set={price ? setOf(space) : undefined}
      aria-hidden="true"
    >
      <b>
        <bdi>{space === JAIL ? jail : breakableAtEnding(spaceName(space))}</bdi>
      </b>
      <div class="landing-view">
        <Pawn token={info.seats[seat].token} />
        <Landmark space={SPACES[space]} deed={deed} />
      </div>
      {past ? (
        <p>
          {tx("stage.was_here", { name: <bdi class="shortened">{info.seats[seat].name}</bdi> })}
        </p>
      ) : deed ? (
        <p>
          <Name player={info.seats[deed.owner]} />
          <span>{earningText(space, deed, view.rent_percent)}</span>
        </p>
      ) : (
        price > 0 && <p>{t("stage.for_sale", { amount: money(price) })}</p>
      )}
    </div>
  );
}

/** One piece of news in the log's own words. A payment also shows its money changing hands. */
function Slip({ news }: { news: News }) {
  const paid = news.lines.flatMap(({ event }) => (event?.event === "paid" ? [event] : []));
  const parties = (side: "payer" | "payee") => {
    const all = new Set(paid.map((each) => each[side]));
    return <Party party={all.size > 1 ? "several" : paid[0][side]} />;
  };
  return (
    <div class={`slip ${news.past ? "past" : ""}`} aria-hidden="true">
      {paid.length > 0 && (
        <div class="handover">
          {parties("payer")}
          <b class="banknote">{money(paid.reduce((sum, { amount }) => sum + amount, 0))}</b>
          <Icon name="right" />
          {parties("payee")}
        </div>
      )}
      <p>
        <RunText {...news} />
      </p>
    </div>
  );
}

function Party({ party }: { party: Paid["payer"] | "several" }) {
  const { info } = useTable();
  if (typeof party === "number") return <Portrait player={info.seats[party]} />;
  return (
    <span class="chip">
      <Icon name={PARTY_ICONS[party]} />
    </span>
  );
}
