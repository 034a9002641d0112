import { DeedCard, RentRange, SetHolders } from "../board/DeedCard";
import { setOf } from "../board/spaces";
import { SETS, SPACES } from "../protocol/facts";
import { spaceName } from "../text/board";
import { money } from "../text/money";
import { t } from "../text/t";
import { Scroller } from "../ui/Scroller";
import { addressed, useTable } from "./ui_state";

export function Buying({ space }: { space: number }) {
  const table = useTable();
  const { desk, info, view } = table;
  const set = setOf(space);
  const [holder, ...others] = SETS[set]
    .filter((deed) => deed !== space)
    .map((deed) => view.deeds[deed]?.owner);
  const lastOne = holder !== undefined && others.every((other) => other === holder);
  return (
    <div class="showcase buying fits">
      <DeedCard index={space} percent={view.rent_percent} />
      <Scroller class="panel stack fits" label={t("deed.for_sale")}>
        <button
          type="button"
          class="deed-head"
          data-set={set}
          onClick={() => desk.show({ kind: "space", space })}
        >
          <bdi>{spaceName(space)}</bdi>
        </button>
        <div class="price-tag">
          <h2 class="eyebrow">{t("deed.for_sale")}</h2>
          <p class="sum">{money(SPACES[space].price)}</p>
        </div>
        <RentRange index={space} percent={view.rent_percent} />
        <h3 class="eyebrow">{t("deed.its_set")}</h3>
        <SetHolders narrow index={space} view={view} players={info.seats} />
        {lastOne && (
          <p class="completes">
            {holder === table.seat
              ? addressed(table, t("deed.completes_yours"))
              : t("deed.last_needed")}
          </p>
        )}
      </Scroller>
    </div>
  );
}
