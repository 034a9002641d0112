import { useState } from "preact/hooks";
import { roundName } from "../../room/RoundClock";
import { t } from "../../text/t";
import { Chip, Icon } from "../../ui/Icon";
import { useEvent } from "../Following";
import { nameOf } from "../words";
import { useAway } from "./away";

/** Who will sit where. A tap on one name and then on another swaps the two. */
export function Seating() {
  const { event, change } = useEvent();
  const [picked, setPicked] = useState<number | null>(null);
  const away = useAway();
  const { draw } = event;
  if (!draw) {
    return event.rounds.length ? null : <p class="panel muted">{t("tournament.not_drawn")}</p>;
  }
  const tap = (player: number, table: number, seat: number) => {
    setPicked(picked === null ? player : null);
    if (picked !== null && picked !== player)
      change("POST", "/swap", { player: picked, table, seat });
  };
  return (
    <section class="stack round">
      <div class="row">
        <h2>{roundName(draw.number, draw.final)}</h2>
        <small class="muted">{t("tournament.swap_help")}</small>
      </div>
      <ul class="table-cards">
        {draw.tables.map(({ number, seats }) => (
          <li key={number} class="table-card drawn">
            <b>{t("tournament.table", { table: number })}</b>
            {seats.map((seat, at) => (
              <button
                key={seat.token}
                type="button"
                class="row"
                aria-pressed={seat.player === picked}
                onClick={() => tap(seat.player, number, at)}
              >
                <Chip token={seat.token} />
                <bdi class="shortened">{nameOf(seat)}</bdi>
                {away.includes(seat.player) && <Icon name="away" label={t("seat.away")} />}
              </button>
            ))}
          </li>
        ))}
      </ul>
    </section>
  );
}
