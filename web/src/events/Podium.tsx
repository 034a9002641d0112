import type { EventStanding } from "../protocol/messages";
import { t } from "../text/t";
import { Icon } from "../ui/Icon";
import { nameOf } from "./words";

const STEPS = 3;

/** The first three, but for any who share their place with someone who has no step. */
export function onPodium(standings: EventStanding[]): EventStanding[] {
  return standings.slice(0, STEPS).filter(({ place }) => place !== standings[STEPS]?.place);
}

/** Those who share a place stand equally high. */
export function Podium({ standings }: { standings: EventStanding[] }) {
  return (
    <ol class="rostrum" aria-label={t("tournament.podium")}>
      {onPodium(standings).map((row) => (
        <li key={row.player} data-place={row.place}>
          {row.place === 1 && <Icon name="trophy" />}
          <bdi>{nameOf(row)}</bdi>
          <span>{row.place}</span>
        </li>
      ))}
    </ol>
  );
}
