import { PlayerPanel } from "../table/Players";
import { openChance } from "../text/money";
import { t } from "../text/t";
import type { Entry } from "./entry";
import type { Judgement } from "./judgement";
import { playersOf, viewOf } from "./shown";

/** The players, to choose from, each over their chance of winning. */
export function Standing({ entry, judgement }: { entry: Entry; judgement: Judgement }) {
  const position = entry.position.value;
  const { found, stale } = judgement;
  const deal = position.deal && found?.deal;
  const [now, after] = deal?.after ? [deal.before, deal.after] : [found?.chances];
  const chosen = position.deal?.seats ?? [entry.seat.value];
  const view = viewOf(position);
  return (
    <ul
      class={`players ${view.players.length > 4 ? "" : "few"}`}
      data-count={view.players.length}
      aria-label={t("table.players")}
    >
      {playersOf(position).map((player, seat) => (
        <li key={player.token}>
          <PlayerPanel
            player={player}
            seat={seat}
            view={view}
            deciding={chosen.includes(seat)}
            onClick={() => entry.tapPlayer(seat)}
          />
          <p
            class="win-chance"
            data-token={player.token}
            aria-busy={stale}
            style={{ "--share": (after ?? now)?.[seat] ?? 0 }}
          >
            {now && <span class="unseen">{t("analysis.chance")} </span>}
            {now && openChance(now[seat])}
            {after && <b> → {openChance(after[seat])}</b>}
          </p>
        </li>
      ))}
    </ul>
  );
}
