import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { readStored, store } from "../lib/prefs";
import { layout } from "../lib/screen";
import { useSteady } from "../lib/steady";
import { ScreenButtons, screenName } from "../room/TvScreens";
import { tell } from "../text/phrase";
import { isolated, listed, t, tx } from "../text/t";
import { Button } from "../ui/Button";
import { askToFinish } from "./finishSoon";
import { seatRequest } from "./seatRequests";
import { type AtTable, addressed, useTable } from "./ui_state";

/** A banner with the most urgent request to this device. If there is none, it shows its children. */
export function RequestBanner({ children }: { children: ComponentChildren }) {
  const table = useTable();
  const standIn = useStandInOffer(table);
  const hand = useHandOffer(table);
  const finish = finishRequest(table);
  // Over days a vote stays open for days, and must not hide the offers of those who have voted.
  const mustVote = !table.source.game.value?.days || finishVoter(table);
  const requests = [
    answerToOffer(table),
    pauseRequest(table),
    standIn,
    mustVote && finish,
    seatRequest(table),
    screenRequest(table),
    queuedOffer(table),
    table.desk.paceBanner.value,
    finish,
    hand,
    table.desk.banner.value,
    table.desk.tip.value,
  ];
  const first = requests.findIndex(Boolean);
  const steady = useSteady(first < 0 ? "" : String(first));
  if (first < 0) return <>{children}</>;
  return (
    <div class="request" role="status" style={{ pointerEvents: steady ? "" : "none" }}>
      {requests[first]}
    </div>
  );
}

function NotNow({ onClick }: { onClick: () => unknown }) {
  return <Button small tone="quiet" icon="close" label={t("stand_in.not_now")} onClick={onClick} />;
}

/** Why this player's offer came to nothing: it was rejected, or could not be sent. */
function answerToOffer(table: AtTable) {
  const { source, desk, info, playing } = table;
  const [rejection, queued] = [desk.rejection.value, source.you.value.orders?.offer];
  // An offer that is waiting may still cost money, so no older news hides its Cancel.
  if (queued && !queued.dropped) return null;
  const rejected = rejection?.maker === playing ? rejection : null;
  const to = rejected?.seat ?? (queued?.dropped ? queued.action.to : null);
  if (playing === null || to === null) return null;
  const name = isolated(info.seats[to].name);
  const reason = tell(rejected ? rejected.words : queued?.dropped, info.seats);
  const said = reason ? t("terms.rejected", { name, reason }) : t("trade.rejected", { name });
  const dismiss = () => {
    desk.rejection.value = null;
    if (!rejected) source.send({ type: "queue_offer", action: null });
  };
  const edit = () => {
    dismiss();
    desk.tradeWith(playing, to);
  };
  return (
    <>
      <span>{addressed(table, rejected ? said : t("trade.not_sent", { name, reason }))}</span>
      <Button small tone="main" onClick={edit}>
        {t("trade.edit")}
      </Button>
      <NotNow onClick={dismiss} />
    </>
  );
}

function queuedOffer(table: AtTable) {
  const { source, info, playing } = table;
  const queued = source.you.value.orders?.offer;
  if (!queued || playing === null) return null;
  return (
    <>
      <span>
        {addressed(table, t("trade.queued", { name: isolated(info.seats[queued.action.to].name) }))}
      </span>
      <Button small onClick={() => source.send({ type: "queue_offer", action: null })}>
        {t("ui.cancel")}
      </Button>
    </>
  );
}

function pauseRequest({ source, room, info }: AtTable) {
  const asker = source.game.value?.pause_asker ?? null;
  if (asker === null || !room?.hosting) return null;
  const answer = (on: boolean) => () => source.send({ type: "pause", on });
  return (
    <>
      <span>{tx("notice.pause_asked", { name: <bdi>{info.seats[asker].name}</bdi> })}</span>
      <Button small tone="main" onClick={answer(true)}>
        {t("menu.pause")}
      </Button>
      <NotNow onClick={answer(false)} />
    </>
  );
}

function finishVoter({ source }: AtTable) {
  const undecided = source.game.value?.finish_vote?.undecided;
  return source.device.seated.value.find(({ seat }) => undecided?.includes(seat ?? -1));
}

function finishRequest(table: AtTable) {
  const { source, info } = table;
  const vote = source.game.value?.finish_vote;
  if (!vote) return null;
  const voter = finishVoter(table);
  if (!voter) {
    const names = listed(vote.undecided.map((seat) => isolated(info.seats[seat].name)));
    return <span class="only">{t("finish.waiting", { names })}</span>;
  }
  const shared = source.device.shared.value;
  const { name, token } = info.seats[shared ? (voter.seat ?? 0) : vote.agreed[0]];
  const by = voter.member;
  return (
    <>
      <span>
        {tx(shared ? "finish.ask_named" : "notice.finish_proposed", { name: <bdi>{name}</bdi> })}
      </span>
      <Button
        key={by}
        small
        tone="main"
        token={shared ? token : undefined}
        onClick={() => askToFinish(source, by, "agree")}
      >
        {t("finish.agree")}
      </Button>
      <Button small onClick={() => source.send({ type: "finish_soon", answer: "decline", by })}>
        {t("finish.decline")}
      </Button>
    </>
  );
}

function screenRequest({ room }: AtTable) {
  const screen = room?.first.screens?.find(({ admitted }) => !admitted);
  if (!screen) return null;
  return (
    <>
      <span>{t("screens.asking", { screen: screenName(screen) })}</span>
      <ScreenButtons screen={screen} />
    </>
  );
}

/** Offers a bot for a seat that keeps the table waiting. */
function useStandInOffer({ source, info, view }: AtTable) {
  // Those who share this device are in the same room, and can ask each other.
  const seats = (source.you.value.may_replace ?? []).filter(
    (at) => !source.device.has(info.seats[at].member),
  );
  const waitedOn = seats.find((seat) => view.waiting?.seats.includes(seat));
  const seat = waitedOn ?? seats.at(0);
  const [dismissed, setDismissed] = useState(false);
  // It comes back when the table next waits for such a seat.
  useEffect(() => {
    if (waitedOn !== undefined || seat === undefined) setDismissed(false);
  }, [waitedOn, seat]);
  if (seat === undefined || dismissed) return null;
  const { away, name } = info.seats[seat];
  return (
    <>
      <span>{tx(away ? "stand_in.away" : "stand_in.idle", { name: <bdi>{name}</bdi> })}</span>
      <Button small tone="main" onClick={() => source.send({ type: "stand_in", seat, on: true })}>
        {t("stand_in.offer")}
      </Button>
      <NotNow onClick={() => setDismissed(true)} />
    </>
  );
}

/** Offers the hand view once, when the room has a TV. */
function useHandOffer({ source, desk, info, seat }: AtTable) {
  const [answered, setAnswered] = useState(() => readStored("hand-offered") === source.code);
  const fits = layout.value === "tall" && seat !== null && info.phase === "live";
  if (answered || !fits || !info.on_screen || desk.hand.value) return null;
  const answer = (on: boolean) => () => {
    store("hand-offered", source.code);
    setAnswered(true);
    desk.showHand(on);
  };
  return (
    <>
      <span>{t("hand.offer")}</span>
      <Button small tone="main" onClick={answer(true)}>
        {t("hand.show")}
      </Button>
      <NotNow onClick={answer(false)} />
    </>
  );
}
