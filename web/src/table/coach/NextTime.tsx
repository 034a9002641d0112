import { SETS } from "../../protocol/facts";
import { t } from "../../text/t";
import { Icon } from "../../ui/Icon";
import { useTable } from "../ui_state";
import "./coach.css";

/** Rent rises most with this house. */
const THIRD_HOUSE = 3;
const UNBUILT = ["railroad", "utility"];

/** One thing for a player who lost to try, from what they lacked at the height of the game. */
export default function NextTime({ seat }: { seat: number }) {
  const { source, view } = useTable();
  const deeds = source.game.value?.height?.deeds ?? view.deeds;
  const inSets = Object.entries(SETS)
    .filter(([set, all]) => !UNBUILT.includes(set) && all.every((at) => deeds[at]?.owner === seat))
    .flatMap(([, all]) => all);
  const built = inSets.some((at) => deeds[at].level >= THIRD_HOUSE);
  return (
    <p class="row next-time">
      <Icon name="bulb" />{" "}
      {t(`coach.next_time.${built ? "review" : inSets.length ? "build" : "set"}`)}
    </p>
  );
}
