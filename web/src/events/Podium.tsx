import type { EventStanding } from "../protocol/messages";
import { t } from "../text/t";
import { Icon } from "../ui/Icon";
import { nameOf } from "./words";

export const ON_PODIUM = 3;

/** Those who share a place stand equally high. */
export function Podium({ standings }: { standings: EventStanding[] }) {
  return (
    <ol class="rostrum" aria-label={t("tournament.podium")}>
      {standings.slice(0, ON_PODIUM).map((row) => (
        <li key={row.player} data-place={row.place}>
          {row.place === 1 && <Icon name="trophy" />}
          <bdi>{nameOf(row)}</bdi>
          <span>{row.place}</span>
        </li>
      ))}
    </ol>
  );
}
