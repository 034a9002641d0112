import { SET_NAMES } from "../board/spaces";
import { money } from "../text/money";
import { count } from "../text/words";
import { Chip, Icon } from "../ui/Icon";
import { Name } from "../ui/Name";
import { Scroller } from "../ui/Scroller";
import { useTable } from "./desk";

const CONFETTI = 28;

export function Results() {
  const { info, view, seat } = useTable();
  const winner = view.winner === null ? null : info.seats[view.winner];
  return (
    <>
      <Scroller class="panel notice results" label="Results">
        <div class="podium">
          {winner && (
            <span class="laurel">
              <Chip token={winner.token} />
              <Icon name="trophy" />
            </span>
          )}
          <div>
            <h2>
              {!winner && "No winner"}
              {winner &&
                (view.winner === seat ? (
                  "You win!"
                ) : (
                  <>
                    <bdi>{winner.name}</bdi> wins!
                  </>
                ))}
            </h2>
            <p class="muted">
              {winner ? "After" : "Abandoned after"} {count(view.turns, "turn")}
            </p>
          </div>
        </div>
        <ol aria-label="Standings by assets">
          {view.ranking.map((at, place) => (
            <li key={at} class={`row ${at === seat ? "own" : ""}`}>
              <span class="muted place">{place + 1}</span>
              <span class="row grow">
                <Name player={info.seats[at]} />
              </span>
              {view.players[at].out ? <Out seat={at} /> : <b>{money(view.players[at].assets)}</b>}
            </li>
          ))}
        </ol>
      </Scroller>
      {winner && view.winner === seat && <Confetti />}
    </>
  );
}

function Out({ seat }: { seat: number }) {
  const { seats } = useTable().info;
  const { exit } = seats[seat];
  if (!exit) return <span class="muted">out</span>;
  const heir = exit.heir === null ? null : seats[exit.heir];
  return (
    <small class="muted exit">
      {exit.resigned ? "resigned" : "bankrupt"}, turn {exit.turn}
      {heir && (
        <span role="img" aria-label={`to ${heir.name}`} title={`To ${heir.name}`}>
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
