import {
  HOTEL,
  MORTGAGE,
  RAILROAD_RENTS,
  RENT_WITH_SET,
  SETS,
  SPACES,
  UTILITY_FACTORS,
} from "../protocol/facts";
import type { DeedView, Space, View } from "../protocol/messages";
import { shortName, spaceName } from "../text/board";
import { money } from "../text/money";
import { capital, t } from "../text/t";
import { Chip, Icon } from "../ui/Icon";
import type { Player } from "../ui/Name";
import { inflated, rentText } from "./rentText";
import { iconOf, levelText, setLabel, setOf } from "./spaces";

function printedRents(space: Space): [string, number][] {
  if (space.type === "railroad") {
    return RAILROAD_RENTS.map((rent, at) => [
      at ? t("deed.with_count", { count: at + 1 }) : t("deed.rent"),
      rent,
    ]);
  }
  if (space.type === "utility") {
    return UTILITY_FACTORS.map((factor, at) => [at ? t("deed.with_both") : t("deed.rent"), factor]);
  }
  const [bare, ...built] = space.rents;
  return [
    [t("deed.rent"), bare],
    [t("deed.with_set"), RENT_WITH_SET[space.index]],
    ...built.map((rent, at): [string, number] => [
      at + 1 === HOTEL ? t("deed.hotel") : levelText(at + 1),
      rent,
    ]),
  ];
}

function rentsOf(space: Space, percent?: number): [string, number][] {
  return printedRents(space).map(([when, rent]) => [when, inflated(rent, percent)]);
}

interface CardProps {
  index: number;
  deed?: DeedView;
  /** The view's `rent_percent`. */
  percent?: number;
}

/** The row of the rent now due is marked. */
export function DeedCard({ index, deed, percent }: CardProps) {
  const space = SPACES[index];
  const icon = iconOf(space);
  return (
    <div class="deed-card" data-set={setOf(index)}>
      <div class="deed-head">
        {icon && <Icon name={icon} />}
        <bdi>{spaceName(space.index)}</bdi>
      </div>
      <dl>
        {rentsOf(space, percent).map(([when, rent]) => (
          <div key={when} class={deed?.rent === rent ? "due" : ""}>
            <dt>{when}</dt>
            <dd>{rentText(index, rent, percent)}</dd>
          </div>
        ))}
      </dl>
      <dl class="deed-costs">
        {space.house_price > 0 && (
          <div>
            <dt>{t("deed.building_price")}</dt>
            <dd>{money(space.house_price)}</dd>
          </div>
        )}
        <div>
          <dt>{t("deed.mortgage_value")}</dt>
          <dd>{money(MORTGAGE[index])}</dd>
        </div>
      </dl>
    </div>
  );
}

/** The card in one line, for where it does not fit. */
export function RentRange({ index, percent }: CardProps) {
  const rents = rentsOf(SPACES[index], percent).map(([, rent]) => rentText(index, rent, percent));
  return (
    <small class="rents muted">
      {t("deed.rent_range", { least: rents[0], most: rents[rents.length - 1] })}
    </small>
  );
}

/** A deed in a list: its set's colour and its name. */
export function DeedName({ index }: { index: number }) {
  return (
    <span class="deed-name" data-set={setOf(index)}>
      {shortName(index)}
    </span>
  );
}

/** Who holds the rest of a deed's set. */
export function SetHolders(props: {
  index: number;
  view: View;
  players: Player[];
  narrow?: boolean;
}) {
  const set = setOf(props.index);
  const others = SETS[set].filter((deed) => deed !== props.index);
  return (
    <ul
      class={`holders ${props.narrow ? "narrow" : ""}`}
      aria-label={t("deed.rest_named", { set: capital(setLabel(set)) })}
    >
      {others.map((deed) => {
        const owner = props.players[props.view.deeds[deed]?.owner];
        return (
          <li key={deed}>
            <DeedName index={deed} />
            <span class="name">
              {owner && <Chip token={owner.token} />}
              <bdi class={owner ? "shortened" : "muted"}>{owner?.name ?? t("deed.unsold")}</bdi>
            </span>
          </li>
        );
      })}
    </ul>
  );
}
