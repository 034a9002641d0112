import { money } from "../app/money";
import { count } from "../app/words";
import { Chip, Icon } from "../ui/Icon";
import { Name } from "../ui/Name";
import { Scroller } from "../ui/Scroller";
import { useTable } from "./desk";

export function Results() {
  const { info, view, seat } = useTable();
  const winner = view.winner === null ? null : info.seats[view.winner];
  return (
    <Scroller class="panel notice results" says="Results">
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
            {view.players[at].out ? (
              <span class="muted">out</span>
            ) : (
              <b>{money(view.players[at].assets)}</b>
            )}
          </li>
        ))}
      </ol>
    </Scroller>
  );
}
