import { useSignal } from "@preact/signals";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import { ask, showError } from "../api/http";
import { useTitle } from "../lib/screen";
import { useSettled } from "../lib/time";
import type { EventLive, EventPulse, EventView } from "../protocol/messages";
import { CodeForm } from "../room/CodeForm";
import { board } from "../text/board";
import { t } from "../text/t";
import { Icon } from "../ui/Icon";
import { MessagePage } from "../ui/MessagePage";
import { type Heard, isGone, PATIENCE_MS, type Poll, usePoll } from "./poll";

/** One failed request is not worth a banner. */
const BLINK_MS = 3000;

interface Followed {
  event: EventView;
  pulse: Heard<EventPulse>;
  /** The round as it stands, while one is played. Only the organiser and projector ask for it. */
  live: Heard<EventLive> | null;
  /** Sends a request about this event, and shows its outcome. False if it was refused. */
  change(method: string, route: string, body?: object): Promise<boolean>;
}

const EventContext = createContext<Followed>(null as never);

export const useEvent = () => useContext(EventContext);

/** Every join is a new version, but a phone that is only waiting needs none of those. */
function isCurrent(event: EventView, pulse: EventPulse, seesAll: boolean): boolean {
  const waiting = !seesAll && pulse.phase === "open" && !pulse.you?.table;
  const joins = pulse.players - event.players.filter(({ status }) => status === "in").length;
  return event.version + (waiting ? Math.max(joins, 0) : 0) === pulse.version;
}

interface Props {
  poll: Poll<EventPulse>;
  projector?: boolean;
  children: ComponentChildren;
}

/** Keeps an event up to date for its children, or says why it cannot be shown. */
export function Following({ poll, projector, children }: Props) {
  const [pulse, failure] = [poll.latest.value, poll.failure.value];
  const url = poll.url.replace(/\/me$/, "");
  const seesAll = Boolean(projector || pulse?.organiser);
  const liveRound = seesAll && pulse?.phase === "playing" && pulse.round;
  const live = usePoll<EventLive>(`${url}/live`, liveRound);
  const view = useSignal<EventView | null>(null);
  const loadingUntil = useRef(0);
  const event = view.value;

  useEffect(() => {
    if (!pulse || (event && isCurrent(event, pulse, seesAll))) return;
    if (pulse.heard < loadingUntil.current) return;
    loadingUntil.current = pulse.heard + PATIENCE_MS;
    const before = view.peek();
    ask<EventView>("GET", url)
      .then((answer) => {
        if (view.peek() === before) view.value = answer;
      })
      // The next pulse asks again.
      .catch(() => {})
      .finally(() => {
        loadingUntil.current = 0;
      });
  }, [pulse]);
  useEffect(() => {
    if (event) board.value = event.settings.board;
  }, [event]);
  useTitle(event?.name ?? "");
  const lost = useSettled(failure !== null, BLINK_MS) && failure;

  if (failure && (isGone(failure) || !pulse)) {
    return (
      <MessagePage title={t("tournament.not_opened")} text={failure.message}>
        <CodeForm />
      </MessagePage>
    );
  }
  if (!pulse || !event) return <MessagePage />;
  const change = async (method: string, route: string, body?: object) => {
    const answer = await ask<object | null>(method, url + route, body).catch(showError);
    if (answer && "standings" in answer) view.value = answer as EventView;
    await poll.refresh();
    return answer !== undefined;
  };
  return (
    <EventContext.Provider value={{ event, pulse, live: live.latest.value, change }}>
      {children}
      <div class="banner" role="alert">
        {lost && (
          <p>
            <Icon name="offline" /> {t("tournament.reconnecting")}
          </p>
        )}
      </div>
    </EventContext.Provider>
  );
}
