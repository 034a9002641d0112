import type { ComponentChildren } from "preact";
import { siteUrl } from "../lib/basePathAndBuild";
import type { EventSeason, EventStanding } from "../protocol/messages";
import { money } from "../text/money";
import { t } from "../text/t";
import { Icon } from "../ui/Icon";
import { NumberTable } from "../ui/NumberTable";
import { useEvent } from "./Following";
import { EventList } from "./MyEvents";
import { Podium } from "./Podium";
import { useFetched } from "./useFetched";
import { nameOf, pointsText } from "./words";

export function Standings() {
  const { event, pulse, live } = useEvent();
  const rounds = event.rounds.filter(({ final }) => !final);
  const rows = live?.standings ?? event.standings;
  const anyResult = rows.some((row) => row.by_round.some((points) => points !== null));
  return (
    <>
      {!anyResult ? (
        <p class="panel muted">{t("tournament.no_results")}</p>
      ) : (
        <section class="panel stack standings" aria-label={t("tournament.standings")}>
          {event.phase === "over" && <Podium standings={rows} />}
          {live && <small class="muted">{t("tournament.as_it_stands")}</small>}
          <NumberTable
            columns={[
              t("tournament.player"),
              ...rounds.map(({ number }) => t("tournament.round_short", { round: number })),
              t("tournament.points"),
            ]}
          >
            {rows.map((row) => (
              <Row
                key={row.player}
                row={row}
                own={row.player === pulse.you?.player}
                scores={rounds.map((_, at) => row.by_round[at] ?? null)}
              >
                <Details row={row} />
              </Row>
            ))}
          </NumberTable>
          <a class="button" href={siteUrl(`/api/events/${event.code}/standings.csv`)} download>
            <Icon name="download" /> {t("tournament.csv")}
          </a>
        </section>
      )}
      {(event.previous || event.next) && <Season />}
    </>
  );
}

interface RowProps {
  row: { name: string; place: number; points: number };
  own: boolean;
  scores: (number | null)[];
  children: ComponentChildren;
}

function Row({ row, own, scores, children }: RowProps) {
  return (
    <tr class={own ? "own" : ""}>
      <th scope="row">
        <span class="row">
          <span class="rank">{row.place}</span>
          <span class="grow">
            <b>
              <bdi>{nameOf(row)}</bdi>
            </b>{" "}
            {own && <span class="tag">{t("tag.you")}</span>}
            {children}
          </span>
        </span>
      </th>
      {scores.map((score, at) => (
        <td key={at} class="muted">
          {score === null ? "–" : pointsText(score)}
        </td>
      ))}
      <td>
        <b>{pointsText(row.points)}</b>
      </td>
    </tr>
  );
}

/** What decides a place apart from the points. */
function Details({ row }: { row: EventStanding }) {
  return (
    <>
      {row.final_place !== null && <span class="tag">{t("tournament.final")}</span>}{" "}
      {row.corrected && <span class="tag">{t("tournament.corrected")}</span>}{" "}
      {row.withdrawn && <span class="tag">{t("tournament.withdrawn")}</span>}
      <small class="muted">
        {row.wins > 0 && `${t("tournament.wins", { count: row.wins })} · `}
        {money(row.assets)}
      </small>
    </>
  );
}

function Season() {
  const { event } = useEvent();
  const season = useFetched<EventSeason>(`/api/events/${event.code}/season`, event.phase);
  if (!season) return null;
  if (season instanceof Error) return <p class="warning">{season.message}</p>;
  return (
    <section class="panel stack standings room-list">
      <h2>{t("tournament.season")}</h2>
      <NumberTable columns={[t("tournament.player"), t("tournament.runs"), t("tournament.points")]}>
        {season.standings.map((row, at) => (
          <Row
            key={at}
            row={row}
            own={row.is_you}
            scores={[row.by_run.filter((points) => points !== null).length]}
          >
            {row.titles > 0 && (
              <small class="muted">
                <Icon name="trophy" /> {t("tournament.titles", { count: row.titles })}
              </small>
            )}
          </Row>
        ))}
      </NumberTable>
      <EventList events={season.runs} />
    </section>
  );
}
