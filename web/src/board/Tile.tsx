import { JAIL } from "../protocol/facts";
import type { DeedView, Space } from "../protocol/messages";
import { isOwnName, spaceName, tileName } from "../text/board";
import { money, tightMoney } from "../text/money";
import { t } from "../text/t";
import { Icon } from "../ui/Icon";
import type { Player } from "../ui/Name";
import { Buildings } from "./Buildings";
import { earningText, shortRent } from "./rentText";
import { iconOf, levelText, placeOf, setLabel, setOf } from "./spaces";

export interface TileProps {
  space: Space;
  deed?: DeedView;
  owner?: Player;
  /** The view's `rent_percent`. */
  percent?: number;
  /** What a space that is not a deed pays or charges. */
  note: string;
  /** Who stands here, for a screen reader. */
  visitors: string;
  lit: boolean;
  /** From 0 to 1, on a heat map. */
  heat?: number;
  focusable: boolean;
}

export function Tile(props: TileProps) {
  const { space, deed, owner, note, lit, heat, focusable } = props;
  const { side, row, column } = placeOf(space.index);
  const icon = iconOf(space);
  const corner = space.index % 10 === 0;
  const figure = heat === undefined ? figureOf(props) : note;
  return (
    <button
      type="button"
      class={`tile ${corner ? "corner" : side} ${space.type} ${lit ? "lit" : ""}`}
      style={{ gridArea: `${row} / ${column}`, "--heat": heat }}
      data-space={space.index}
      data-token={owner?.token}
      data-mortgaged={deed?.mortgaged || undefined}
      tabIndex={focusable ? 0 : -1}
    >
      <span class="unseen">{describe(props)}</span>
      {space.group && (
        <span class="band" data-set={space.group} data-level={deed?.level}>
          <Buildings level={deed?.level ?? 0} />
        </span>
      )}
      {space.index === JAIL ? (
        <Jail figure={figure} />
      ) : (
        <span class="face" aria-hidden="true">
          <span class={`tile-name ${isOwnName(space.index) ? "own" : ""}`}>
            {tileName(space.index)}
          </span>
          <span class="spot">{icon && <Icon name={icon} />}</span>
          {figure && (
            <span class="figure">
              {owner && <Icon name={owner.token} />}
              {owner && !deed?.rent ? <Icon name={deed?.mortgaged ? "bank" : "lock"} /> : figure}
            </span>
          )}
        </span>
      )}
      {owner && (
        <span class="flag">
          <Icon name={owner.token} />
        </span>
      )}
    </button>
  );
}

function Jail({ figure }: { figure: string }) {
  return (
    <>
      <span class="cell" aria-hidden="true">
        <span class="tile-name">{tileName(JAIL)}</span>
        <span class="bars" />
      </span>
      <span class="spot" />
      <span class={figure ? "figure" : "tile-name"} aria-hidden="true">
        {figure || t("tile.visiting")}
      </span>
    </>
  );
}

/** The tile's one number. It has no commas, to fit a phone. */
function figureOf({ space, deed, note, percent }: TileProps): string {
  if (!space.price) return note;
  return deed ? shortRent(space.index, deed.rent, percent) : tightMoney(space.price);
}

function describe({ space, deed, owner, note, visitors, percent }: TileProps): string {
  const parts = [spaceName(space.index), space.group && setLabel(setOf(space.index)), note];
  if (deed && owner) {
    parts.push(t("tile.owner", { name: owner.name }), deed.level ? levelText(deed.level) : "");
    parts.push(earningText(space.index, deed, percent));
  } else if (space.price && !deed) {
    parts.push(t("deed.price", { amount: money(space.price) }));
  }
  return [...parts, visitors].filter(Boolean).join(", ");
}
