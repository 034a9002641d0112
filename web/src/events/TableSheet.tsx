import { useState } from "preact/hooks";
import { siteUrl } from "../lib/basePathAndBuild";
import type { EventRound, EventTable } from "../protocol/messages";
import { tableName } from "../room/RoundClock";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Name } from "../ui/Name";
import { NumberTable } from "../ui/NumberTable";
import { Sheet } from "../ui/Sheet";
import { useEvent } from "./Following";
import { Correction } from "./organiser/Correction";
import { Deals } from "./organiser/Deals";
import { TableChat } from "./organiser/TableChat";
import { assetsOf } from "./Seats";
import { nameOf, pointsText } from "./words";

interface Props {
  round: EventRound;
  table: EventTable;
  onClose: () => void;
}

export function TableSheet({ round, table, onClose }: Props) {
  const { event, pulse } = useEvent();
  const [correcting, setCorrecting] = useState(false);
  const route = `/rounds/${round.number}/tables/${table.number}`;
  const title = tableName({ round: round.number, table: table.number, final: round.final });
  const over = table.state === "over";
  const own = table.room === pulse.you?.room;
  const game = over ? "/replay" : own ? "/room" : `/event/${event.code}`;
  return (
    <Sheet title={title} onClose={onClose}>
      {correcting ? (
        <Correction table={table} route={`${route}/result`} onDone={() => setCorrecting(false)} />
      ) : (
        <div class="stack">
          <Result table={table} />
          {table.corrected && <p class="warning">{t("tournament.corrected_text")}</p>}
          <div class="row wrap">
            {table.room && (
              <a class="button main grow" href={siteUrl(`${game}/${table.room}`)}>
                <Icon name={over ? "play" : "eye"} />
                {t(over ? "tournament.replay" : own ? "tournament.to_table" : "door.watch")}
              </a>
            )}
            {pulse.organiser && over && (
              <Button class="grow" onClick={() => setCorrecting(true)}>
                {t("tournament.correct")}
              </Button>
            )}
          </div>
          {pulse.organiser && <Deals table={table} route={`${route}/deals`} />}
          {pulse.organiser && <TableChat route={`${route}/chat`} />}
        </div>
      )}
    </Sheet>
  );
}

function Result({ table }: { table: EventTable }) {
  return (
    <NumberTable columns={[t("tournament.player"), t("tournament.assets"), t("tournament.points")]}>
      {table.seats.map((seat) => (
        <tr key={seat.player}>
          <th scope="row" class="seated">
            <Name player={{ ...seat, name: nameOf(seat) }} />{" "}
            {!seat.came && <span class="tag">{t("tournament.absent")}</span>}
          </th>
          <td>{assetsOf(seat) || "–"}</td>
          <td>{seat.points === null ? "–" : pointsText(seat.points)}</td>
        </tr>
      ))}
    </NumberTable>
  );
}
