import { iconOf, placeOf, setOf } from "../board/spaces";
import { SPACES } from "../protocol/facts";
import { type Board, currencyOf, spaceName, tileName } from "../text/board";
import { Icon } from "../ui/Icon";
import { priceIn } from "./currencies";
import "./town.css";

interface Props {
  board: Board;
  /** The deed that is shown in full, in the middle. */
  lit: number;
  onPick: (deed: number) => void;
}

/** The board with names at every size. A list beside it serves keyboards and screen readers. */
export function Preview({ board, lit, onPick }: Props) {
  const price = priceIn(currencyOf(board));
  return (
    <div class="preview" aria-hidden="true">
      <div class="plots">
        {SPACES.map((space) => {
          const { index } = space;
          const { side, row, column } = placeOf(index);
          const icon = iconOf(space);
          const place = { gridArea: `${row} / ${column}` };
          if (!space.price) {
            return (
              <span key={index} class="plot spot" style={place}>
                {icon && <Icon name={icon} />}
              </span>
            );
          }
          return (
            // biome-ignore lint/a11y: the list does the same by keyboard
            <span
              key={index}
              class={`plot ${side} ${index === lit ? "lit" : ""}`}
              style={place}
              data-set={setOf(index)}
              data-deed={index}
              onClick={() => onPick(index)}
            >
              <bdi>{tileName(index, board)}</bdi>
              <small>{price(space.price)}</small>
            </span>
          );
        })}
        <div class="green felt">
          {typeof board !== "string" && <bdi class="town-name shortened">{board.name}</bdi>}
          <div class="plate" data-set={setOf(lit)}>
            <bdi>{spaceName(lit, board)}</bdi>
            <span>{price(SPACES[lit].price)}</span>
          </div>
        </div>
      </div>
    </div>
  );
}
