import type { ComponentChildren } from "preact";
import { INCOME_TAX, JAIL_FINE, SPACES } from "../protocol/facts";
import type { Settings, Space, View } from "../protocol/messages";
import { money } from "../text/money";
import { Icon } from "../ui/Icon";
import { Name, type Player } from "../ui/Name";
import { DeedCard, SetHolders } from "./DeedCard";
import { incomeTax, salary } from "./payments";
import { iconOf, levelText } from "./spaces";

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
      <DeedCard index={index} deed={deed} />
      <div class="stack">
        <div>
          <h3 class="eyebrow">{deed ? "Owner" : "For sale"}</h3>
          {deed ? <Name player={players[deed.owner]} /> : <p class="sum">{money(space.price)}</p>}
          {deed?.mortgaged && <p class="loss">Mortgaged: no rent</p>}
          {deed?.level > 0 && <p>With {levelText(deed.level)}</p>}
        </div>
        <h3 class="eyebrow">Rest of the set</h3>
        <SetHolders narrow index={index} view={view} players={players} />
      </div>
      <div class="row wrap">{children}</div>
    </div>
  );
}

function whatItDoes(space: Space, view: View, rules: Settings): string {
  switch (space.type) {
    case "go":
      return salary(rules);
    case "tax":
      return `Pay ${space.index === INCOME_TAX ? incomeTax(rules) : money(space.amount)}.`;
    case "jail":
      return `Stopping here is only a visit. A prisoner leaves by throwing doubles, paying ${money(JAIL_FINE)} or using a jail card, and must pay after three misses.`;
    case "go_to_jail":
      return "Go straight to jail, with no salary. Your turn ends.";
    case "free_parking":
      return rules.free_parking === "pot"
        ? `Stop here to take the pot of taxes and fines, now ${money(view.pot)}.`
        : "A rest. Nothing happens here.";
    default:
      return "Draw the top card, and do what it says.";
  }
}
