import { siteUrl } from "../lib/basePathAndBuild";
import type { ListedEvent, ListedEvents } from "../protocol/messages";
import { t } from "../text/t";
import { Day } from "../ui/Day";
import { Icon } from "../ui/Icon";
import { useFetched } from "./useFetched";

/** The events that this person organises or plays in. With none, it shows nothing. */
export function MyEvents() {
  const mine = useFetched<ListedEvents>("/api/events");
  if (!mine || mine instanceof Error || !mine.events.length) return null;
  return (
    <section class="panel room-list">
      <h2>{t("tournament.mine")}</h2>
      <EventList events={mine.events} />
    </section>
  );
}

export function EventList({ events }: { events: ListedEvent[] }) {
  return (
    <ul>
      {events.map(({ code, name, date, phase, players, organiser, place }) => (
        <li key={code}>
          <a class="listing row" href={siteUrl(`/event/${code}`)}>
            <span class="grow">
              <b class="shortened">
                <bdi>{name}</bdi>
              </b>
              <small class="muted">
                <Day seconds={date} /> · {t("tournament.players_count", { count: players })}
                {place !== null && ` · ${t("tournament.place", { place })}`}
                {organiser && ` · ${t("tournament.organised")}`}
              </small>
            </span>
            {phase !== "over" && <span class="tag">{t("tournament.running")}</span>}
            <Icon name={phase === "over" && place === 1 ? "trophy" : "right"} />
          </a>
        </li>
      ))}
    </ul>
  );
}
