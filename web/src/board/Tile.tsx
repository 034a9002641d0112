import { JAIL } from "../protocol/facts";
import type { DeedView, Space } from "../protocol/messages";
import { spaceName, tileName } from "../text/board";
import { money, tightMoney } from "../text/money";
import { t } from "../text/t";
import { Chip, Icon } from "../ui/Icon";
import type { Player } from "../ui/Name";
import { Buildings } from "./Buildings";
import { earningText, shortRent } from "./rentText";
import { iconOf, levelText, setLabel, setOf } from "./spaces";

export interface TileProps {
  space: Space;
  deed?: DeedView;
  owner?: Player;
  /** The view's `rent_percent`. */
  percent?: number;
  noRent?: boolean;
  /** What a space that is not a deed pays or charges. */
  note: string;
  /** Who stands here, for a screen reader. */
  visitors: string;
  lit: boolean;
  /** From 0 to 1, on a heat map. */
  heat?: number;
  focusable: boolean;
}

/** A deed's tile is a small title deed: its name on its colour, its owner's chip and one number. */
export function Tile(props: TileProps) {
  const { space, deed, owner, note, lit, heat, focusable, noRent } = props;
  const { index, price, type } = space;
  const figure = heat === undefined ? figureOf(props) : note;
  const kind = price ? "deed" : index % 10 ? "plain" : "corner";
  return (
    <button
      type="button"
      class={`tile ${kind} ${type} ${lit ? "lit" : ""}`}
      style={{ "--heat": heat }}
      data-space={index}
      data-set={price ? setOf(index) : undefined}
      data-token={owner?.token}
      data-mortgaged={deed?.mortgaged || undefined}
      tabIndex={focusable ? 0 : -1}
    >
      <span class="unseen">{describe(props)}</span>
      <span class={price ? "band" : "label"} aria-hidden="true">
        <span class="tile-name" translate={price ? false : undefined}>
          {tileName(index)}
        </span>
      </span>
      {index === JAIL ? (
        <span class="bars" />
      ) : (
        <span class="yard" data-level={deed?.level}>
          <Landmark space={space} deed={deed} />
        </span>
      )}
      {figure ? (
        <span class="figure" aria-hidden="true">
          {owner && <Chip token={owner.token} />}
          {deed?.mortgaged && owner && <Icon name="bank" />}
          {!owner || deed?.rent ? figure : !deed?.mortgaged && !noRent && <Icon name="lock" />}
        </span>
      ) : (
        index === JAIL && (
          <span class="label visiting" aria-hidden="true">
            {t("tile.visiting")}
          </span>
        )
      )}
      <span class="stand" />
    </button>
  );
}

/** What stands on a space: a street's buildings, or any other space's picture. */
export function Landmark({ space, deed }: { space: Space; deed?: DeedView }) {
  const icon = iconOf(space);
  return icon ? <Icon name={icon} /> : <Buildings level={deed?.level ?? 0} />;
}

/** The tile's one number. It has no commas, to fit a phone. */
function figureOf({ space, deed, note, percent }: TileProps): string {
  if (!space.price) return note;
  return deed ? shortRent(space.index, deed.rent, percent) : tightMoney(space.price);
}

function describe({ space, deed, owner, note, visitors, percent, noRent }: TileProps): string {
  const parts = [spaceName(space.index), space.group && setLabel(setOf(space.index)), note];
  if (deed && owner) {
    parts.push(t("tile.owner", { name: owner.name }), deed.level ? levelText(deed.level) : "");
    if (deed.mortgaged || !noRent) parts.push(earningText(space.index, deed, percent));
  } else if (space.price && !deed) {
    parts.push(t("deed.price", { amount: money(space.price) }));
  }
  return [...parts, visitors].filter(Boolean).join(", ");
}
