import type { ComponentChildren } from "preact";
import { useCountdown } from "../../lib/time";
import type { PaceVote } from "../../protocol/messages";
import { isolated, listed, t } from "../../text/t";
import { Button } from "../../ui/Button";
import { type AtTable, addressed } from "../ui_state";
import { askToChangePace } from "./changePace";
import { durationText } from "./duration";
import { waitingFor } from "./Offers";
import { showDays } from "./sheet";

/** The line above the stage: the most pressing of a vote, an offer and a wait. */
export function daysBanner(table: AtTable): ComponentChildren {
  const { source, playing } = table;
  const { pace_vote: vote, days: shared, heard = 0 } = source.game.value ?? {};
  const { days } = source.you.value;
  if (days?.idle) {
    const needed = shared?.awaited.some(({ seat }) => seat === playing);
    return (
      <>
        <span>{addressed(table, t(needed ? "days.needs_you" : "days.orders_playing"))}</span>
        <Button small tone="main" onClick={() => source.send({ type: "look", on: true })}>
          {t("days.by_hand")}
        </Button>
      </>
    );
  }
  const voting = vote && paceRequest(table, vote);
  if (voting) return voting;
  if (days && playing !== null && waitingFor(days, playing)) {
    return (
      <>
        <span>
          {addressed(table, t(days.news.length ? "days.offer_news" : "listing.needs.offer"))}
        </span>
        <Button small tone="main" onClick={() => showDays("news")}>
          {t("days.see")}
        </Button>
      </>
    );
  }
  const awaited = shared?.awaited.find(({ seat }) => seat !== playing);
  if (!awaited) return playing === null ? null : ownOffer(table, playing);
  return (
    <>
      <Waiting
        name={table.info.seats[awaited.seat].name}
        until={heard + awaited.left_ms}
        onHoliday={!!shared?.holidays_ms[awaited.seat]}
      />
      {playing !== null && (
        <Button small onClick={() => showDays(days?.offers.length ? "news" : "orders")}>
          {t(days?.offers.length ? "days.offers" : "days.tab.orders")}
        </Button>
      )}
    </>
  );
}

function ownOffer(table: AtTable, seat: number) {
  const offer = table.source.you.value.days?.offers.at(-1);
  if (!offer) return null;
  const { seat: maker, to } = offer.terms.action;
  const name = isolated(table.info.seats[maker === seat ? to : maker].name);
  return (
    <>
      <span>{addressed(table, t(offer.agreed ? "days.agreed" : "days.offer.sent", { name }))}</span>
      <Button small onClick={() => showDays("news")}>
        {t("days.see")}
      </Button>
    </>
  );
}

function Waiting({ name, until, onHoliday }: { name: string; until: number; onHoliday: boolean }) {
  const time = durationText(useCountdown(until, true));
  const key = onHoliday ? "days.waiting_holiday" : "days.waiting";
  return <span class="only">{t(key, { name: isolated(name), time })}</span>;
}

function paceRequest(table: AtTable, { agreed, undecided }: PaceVote) {
  const { source, info } = table;
  const pace = info.settings?.pace ?? "live";
  const other = pace === "live" ? "days" : "live";
  const voter = source.device.seated.value.find(({ seat }) => undecided.includes(seat ?? -1));
  if (!voter) {
    const names = listed(undecided.map((seat) => isolated(info.seats[seat].name)));
    const by = source.device.seated.value.find(({ seat }) => agreed.includes(seat ?? -1))?.member;
    return (
      <>
        <span class={by ? "" : "only"}>{t("days.vote_waits", { names })}</span>
        {by && (
          <Button small onClick={() => source.send({ type: "vote_pace", pace, by })}>
            {t("ui.cancel")}
          </Button>
        )}
      </>
    );
  }
  const by = voter.member;
  const proposed = t(`notice.pace_proposed.${other}`, {
    name: isolated(info.seats[agreed[0]].name),
  });
  return (
    <>
      <span>{addressed(table, proposed, voter.seat)}</span>
      <Button key={by} small tone="main" onClick={() => askToChangePace(table, by)}>
        {t("finish.agree")}
      </Button>
      <Button key="no" small onClick={() => source.send({ type: "vote_pace", pace, by })}>
        {t("finish.decline")}
      </Button>
    </>
  );
}
