import { Pawn } from "../board/Pawn";
import { SET_NAMES } from "../board/spaces";
import { money, openChance } from "../text/money";
import { t, tx } from "../text/t";
import { Segments } from "../ui/fields";
import { Chip, Icon } from "../ui/Icon";
import { lazyPart } from "../ui/lazy";
import { Name } from "../ui/Name";
import { Scroller } from "../ui/Scroller";
import { calledPlaces } from "./calledPlaces";
import { downfallOf } from "./OutNotice";
import { isYou, useTable } from "./ui_state";

const CONFETTI = 28;
const NextTime = lazyPart(() => import("./coach/NextTime"));

export function Results() {
  const table = useTable();
  const { source, room, info, view, seat } = table;
  const chances = source.game.value?.chances;
  const finishers = view.players.map((player, at) => ({
    ...player,
    resigning: info.seats[at].resigning,
  }));
  const places =
    info.called && view.winner === null
      ? calledPlaces(view.ranking, finishers)
      : view.ranking.map((at, row) => [at, row + 1]);
  const ahead = chances && !info.called ? chances.indexOf(Math.max(...chances)) : places[0][0];
  const level = places[1][1] === 1;
  const won = view.winner !== null && source.device.has(info.seats[view.winner].member);
  const winner = view.winner === null ? null : info.seats[view.winner];
  const after = t(winner ? "results.after" : "results.abandoned", { count: view.turns });
  return (
    <>
      <Scroller class="panel notice results fits" label={t("results.title")}>
        <div class="podium">
          {winner && (
            <span class="laurel">
              <Pawn token={winner.token} />
              <Icon name="trophy" />
            </span>
          )}
          <div>
            <h2>
              {!winner && t("results.no_winner")}
              {winner &&
                (isYou(table, view.winner ?? -1)
                  ? t("results.you_win")
                  : tx("results.wins", { name: <bdi>{winner.name}</bdi> }))}
            </h2>
            <p class="muted">{info.called && !winner ? t("results.called") : after}</p>
            {!winner && !level && (
              <b>{tx("results.ahead", { name: <bdi>{info.seats[ahead].name}</bdi> })}</b>
            )}
          </div>
        </div>
        {seat !== null && info.seats[seat].exit?.owed ? (
          <p class="downfall">{downfallOf(table, seat)}</p>
        ) : null}
        <ol aria-label={t("results.standings")}>
          {places.map(([at, place]) => (
            <li key={at} class={`row ${at === seat ? "own" : ""}`}>
              <span class="muted place">{place}</span>
              <span class="row grow">
                <Name player={info.seats[at]} />
              </span>
              {chances && !view.players[at].out && <Chance chance={openChance(chances[at])} />}
              {view.players[at].out ? <Out seat={at} /> : <b>{money(view.players[at].assets)}</b>}
            </li>
          ))}
        </ol>
        <Series />
        {seat !== null && winner && !won && !room?.screen && <NextTime seat={seat} />}
      </Scroller>
      {winner && (won || room?.screen) && <Confetti />}
    </>
  );
}

/** On a phone the words would leave no room for the name, so a trophy stands for them. */
function Chance({ chance }: { chance: string }) {
  const text = t("results.chance", { chance });
  return (
    <span class="tag" role="img" aria-label={text}>
      <span class="in-words">{text}</span>
      <span class="in-brief">
        <Icon name="trophy" /> {chance}
      </span>
    </span>
  );
}

/** The running score of a table's rematches. */
function Series() {
  const { series, seats } = useTable().info;
  if (!series) return null;
  return (
    <p class="row wrap series">
      <small class="muted">{t("results.series", { count: series.games })}</small>
      {seats.map(({ token, name }, at) => (
        <b key={token} class="row" title={name}>
          <Chip token={token} />
          <span class="unseen">{name}</span> {series.wins[at]}
        </b>
      ))}
    </p>
  );
}

/** Chooses the deeds and buildings that the board shows once the game is over. */
export function HeightSwitch() {
  const { source, desk } = useTable();
  return (
    <Segments
      label={t("results.board")}
      choices={[
        [true, t("results.height", { turn: source.game.value?.height?.turn ?? 0 })],
        [false, t("results.end")],
      ]}
      value={desk.atHeight.value}
      onChange={(on) => {
        desk.atHeight.value = on;
      }}
    />
  );
}

function Out({ seat }: { seat: number }) {
  const { seats } = useTable().info;
  const { exit } = seats[seat];
  if (!exit) return <span class="muted">{t("results.out")}</span>;
  const heir = exit.heir === null ? null : seats[exit.heir];
  const to = t("results.heir", { name: heir?.name ?? "" });
  return (
    <small class="muted exit">
      {t(exit.resigned ? "results.resigned" : "results.bankrupt", { turn: exit.turn })}
      {heir && (
        <span role="img" aria-label={to} title={to}>
          <Chip token={heir.token} />
        </span>
      )}
    </small>
  );
}

function Confetti() {
  return (
    <div class="confetti" aria-hidden="true">
      {Array.from({ length: CONFETTI }, (_, at) => (
        <i
          key={at}
          data-set={SET_NAMES[at % 8]}
          style={{ left: `${(at * 37) % 100}%`, animationDelay: `${(at * 173) % 1200}ms` }}
        />
      ))}
    </div>
  );
}
