import type { ComponentChildren } from "preact";
import { SPACES } from "../protocol/facts";
import type { View } from "../protocol/messages";
import { tileName } from "../text/board";
import { money } from "../text/money";
import { t } from "../text/t";
import { Icon } from "../ui/Icon";
import { shortRent } from "./rentText";
import { setOf } from "./spaces";

/** A deed small enough to lay out by the dozen. */
export function MiniDeed(props: { index: number; view: View; children?: ComponentChildren }) {
  const { index, view } = props;
  const deed = view.deeds[index];
  return (
    <span class="mini-deed" data-set={setOf(index)} data-mortgaged={deed?.mortgaged || undefined}>
      <b>
        <bdi>{tileName(index)}</bdi>
        {deed?.mortgaged && <Icon name="bank" />}
      </b>
      <span class="terms">
        <span>{money(SPACES[index].price)}</span>{" "}
        {deed && (
          <span>
            {deed.mortgaged
              ? t("deed.mortgaged")
              : t("deed.rent_of", { rent: shortRent(index, deed.rent, view.rent_percent) })}
          </span>
        )}
      </span>
      {props.children}
    </span>
  );
}
