import { siteUrl } from "../lib/basePathAndBuild";
import type { PastGame, Rival } from "../protocol/messages";
import { isolated, listed, t } from "../text/t";
import { Button } from "../ui/Button";
import { Day } from "../ui/Day";
import { Icon } from "../ui/Icon";
import { NumberTable } from "../ui/NumberTable";

interface Props {
  games: PastGame[];
  /** Leave out accuracy, and any rating that was lost. */
  gently: boolean;
  onOlder?: () => unknown;
}

export function Games({ games, gently, onOlder }: Props) {
  return (
    <section class="panel stack">
      <h2>{t("me.games")}</h2>
      {games.length === 0 ? (
        <p class="muted">{t("me.no_games")}</p>
      ) : (
        <ul>
          {games.map((game) => (
            <Game key={game.number} game={game} gently={gently} />
          ))}
        </ul>
      )}
      {onOlder && <Button onClick={onOlder}>{t("me.older")}</Button>}
    </section>
  );
}

function Game({ game, gently }: { game: PastGame; gently: boolean }) {
  const { code, date, seat, outcome, place, players, accuracy, pending, change, unrated } = game;
  const rivals = players
    .filter((_, at) => at !== seat)
    .map(({ name }) => isolated(name || t("me.someone")));
  const levels = new Set(players.flatMap(({ level }) => (level ? t(`level.${level}`) : [])));
  const result = place ? t("me.place", { place, count: players.length }) : t("listing.abandoned");
  const gain = Math.round(change ?? 0);
  const mark = accuracy === null ? pending && "…" : String(Math.round(accuracy));
  const Row = code ? "a" : "div";
  return (
    <li>
      <Row
        class="listing row"
        href={code ? siteUrl(`/${game.over ? "replay" : "room"}/${code}`) : undefined}
      >
        <span class={`finish ${outcome}`} aria-hidden="true">
          {outcome === "won" ? <Icon name="trophy" /> : (place ?? "–")}
        </span>
        <span class="grow">
          <b class="shortened">{listed(rivals)}</b>
          <small class="muted">
            <Day seconds={date} /> · {result}
            {levels.size > 0 && ` · ${listed([...levels])}`}
            {mark && !gently && ` · ${t("me.accuracy", { accuracy: mark })}`}
            {unrated && ` · ${t(`me.unrated.${unrated}`)}`}
          </small>
        </span>
        {change !== null && (change > 0 || !gently) && (
          <b class={change > 0 ? "gain" : "muted"}>
            {change > 0 ? "+" : "−"}
            {Math.abs(gain)}
          </b>
        )}
      </Row>
    </li>
  );
}

export function Rivals({ rivals }: { rivals: Rival[] }) {
  return (
    <section class="panel stack">
      <h2>{t("me.rivals")}</h2>
      {rivals.length === 0 ? (
        <p class="muted">{t("me.no_rivals")}</p>
      ) : (
        <NumberTable columns={[t("me.rival"), t("me.games"), t("me.ahead"), t("me.behind")]}>
          {rivals.map(({ name, games, ahead, behind }, at) => (
            <tr key={at}>
              <th scope="row">
                <bdi>{name}</bdi>
              </th>
              <td>{games}</td>
              <td class={ahead > behind ? "gain" : ""}>{ahead}</td>
              <td class={behind > ahead ? "loss" : ""}>{behind}</td>
            </tr>
          ))}
        </NumberTable>
      )}
      {rivals.some(({ games, ahead, behind }) => games > ahead + behind) && (
        <small class="muted">{t("me.level_games")}</small>
      )}
    </section>
  );
}
