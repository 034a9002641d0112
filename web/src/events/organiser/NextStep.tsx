import { ask, showError } from "../../api/http";
import { navigate } from "../../lib/router";
import type { EventClock as Clock, RoomCode } from "../../protocol/messages";
import { t } from "../../text/t";
import { Button } from "../../ui/Button";
import { confirm } from "../../ui/Confirm";
import { EventClock } from "../EventClock";
import { useEvent } from "../Following";
import { comingRound } from "../words";

const ADDED_MINUTES = 5;
const MOST_ADDED = 120;

/** What the organiser does next, always under their thumb. */
export function NextStep({ onSeating }: { onSeating: () => void }) {
  const { event, pulse } = useEvent();
  return (
    <div class="start felt next-step">
      {pulse.clock && <DuringRound clock={pulse.clock} />}
      {event.phase === "over" && <Again />}
      {!pulse.clock && ["open", "between"].includes(event.phase) && (
        <BeforeRound onSeating={onSeating} />
      )}
    </div>
  );
}

function BeforeRound({ onSeating }: { onSeating: () => void }) {
  const { event, change } = useEvent();
  const { number: round, final } = comingRound(event);
  const draw = async () => {
    if (!(await change("POST", "/draw"))) return;
    onSeating();
    scrollTo(0, 0);
  };
  return (
    <>
      {!event.draw && <Button onClick={draw}>{t("tournament.seating")}</Button>}
      <Button tone="main" icon="play" onClick={() => change("POST", "/round", { round })}>
        {final ? t("tournament.start_final") : t("tournament.start", { round })}
      </Button>
    </>
  );
}

function DuringRound({ clock }: { clock: Clock }) {
  const { pulse, change } = useEvent();
  const set = (to: object) => change("POST", "/clock", { round: pulse.round, ...to });
  const added_minutes = clock.added_minutes + ADDED_MINUTES;
  const ring = () =>
    confirm(() => ({
      title: t("tournament.ring_title"),
      text: t("tournament.call_text"),
      verb: t("tournament.ring"),
      onYes: () => set({ ring: true }),
    }));
  return (
    <>
      <EventClock />
      <Button tone={clock.paused ? "main" : "plain"} onClick={() => set({ paused: !clock.paused })}>
        {t(clock.paused ? "menu.resume" : "tournament.pause")}
      </Button>
      {added_minutes <= MOST_ADDED && (
        <Button onClick={() => set({ added_minutes })}>
          {t("tournament.add_minutes", { count: ADDED_MINUTES })}
        </Button>
      )}
      {clock.left_ms > 0 && !clock.paused && (
        <Button icon="flag" label={t("tournament.ring")} onClick={ring} />
      )}
    </>
  );
}

function Again() {
  const { code, next } = useEvent().event;
  const go = (to: string) => navigate(`/event/${to}`);
  const again = () =>
    ask<RoomCode>("POST", `/api/events/${code}/again`).then((run) => go(run.code), showError);
  return (
    <Button tone="main" icon="play" onClick={next ? () => go(next) : again}>
      {t(next ? "tournament.to_next" : "tournament.again")}
    </Button>
  );
}
