import type { ComponentChildren } from "preact";
import { INCOME_TAX, JAIL_FINE, SPACES } from "../protocol/facts";
import type { Settings, Space, View } from "../protocol/messages";
import { money } from "../text/money";
import { t } from "../text/t";
import { Icon } from "../ui/Icon";
import { Name, type Player } from "../ui/Name";
import { DeedCard, SetHolders } from "./DeedCard";
import { iconOf } from "./spaces";

interface Props {
  index: number;
  view: View;
  players: Player[];
  rules: Settings;
  /** What can be done with it. */
  children?: ComponentChildren;
}

/** A deed's card and standing, or what any other space does. */
export function SpaceDetails({ index, view, players, rules, children }: Props) {
  const space = SPACES[index];
  const deed = view.deeds[index];
  if (!space.price) {
    return (
      <div class="row space-note">
        <Icon name={iconOf(space) ?? "go"} />
        <p>{whatItDoes(space, view, rules)}</p>
      </div>
    );
  }
  return (
    <div class="space-details">
      <DeedCard index={index} deed={deed} percent={view.rent_percent} />
      <div class="stack">
        <div>
          <h3 class="eyebrow">{deed ? t("deed.owner") : t("deed.for_sale")}</h3>
          {deed ? <Name player={players[deed.owner]} /> : <p class="sum">{money(space.price)}</p>}
          {deed?.mortgaged && <p class="loss">{t("deed.no_rent")}</p>}
          {deed?.rent === 0 && !deed.mortgaged && <p class="loss">{t("deed.owner_jailed")}</p>}
          {deed?.level > 0 && <p>{t("deed.with_buildings", { level: deed.level })}</p>}
        </div>
        <h3 class="eyebrow">{t("deed.rest")}</h3>
        <SetHolders narrow index={index} view={view} players={players} />
      </div>
      <div class="row wrap">{children}</div>
    </div>
  );
}

export function salary({ go_salary, pay_on_go, double_go }: Settings): string {
  const amounts = { amount: money(go_salary), double: money(2 * go_salary) };
  if (!pay_on_go) return t("space_help.go_passing", amounts);
  return double_go ? t("space_help.go_double", amounts) : t("space_help.go", amounts);
}

function whatItDoes(space: Space, view: View, rules: Settings): string {
  switch (space.type) {
    case "go":
      return salary(rules);
    case "tax":
      return space.index === INCOME_TAX && rules.income_tax === "percent"
        ? t("space_help.percent_tax")
        : t("space_help.tax", { amount: money(space.amount) });
    case "jail":
      return t("space_help.jail", { amount: money(JAIL_FINE) });
    case "go_to_jail":
      return t("space_help.go_to_jail");
    case "free_parking":
      return rules.free_parking === "pot"
        ? t("space_help.pot", { amount: money(view.pot) })
        : t("space_help.rest");
    default:
      return t("space_help.card");
  }
}
