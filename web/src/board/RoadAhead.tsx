import { SPACES } from "../protocol/facts";
import type { Settings, View } from "../protocol/messages";
import { percent, tightMoney } from "../text/money";
import { t, tx } from "../text/t";
import { Chip, Icon } from "../ui/Icon";
import type { Player } from "../ui/Name";
import { Buildings } from "./Buildings";
import { roadOf, rollerOf } from "./nextThrow";
import { shortRent } from "./rentText";
import { iconOf, noteOf, stopName } from "./spaces";
import "./road.css";

interface Props {
  view: View;
  players: Player[];
  rules: Settings;
  /** Whose road it is. For a spectator, it is that of whoever rolls next. */
  seat: number | null;
}

/** Where a player's next throw can land, how likely that is, and what it would cost. */
export default function RoadAhead({ view, players, rules, ...asked }: Props) {
  const seat = asked.seat ?? rollerOf(view) ?? view.turn;
  const name = <bdi class="shortened">{players[seat].name}</bdi>;
  return (
    <section class="road">
      <h3>
        <Chip token={players[seat].token} />
        {tx("road.title", { name })}
      </h3>
      <ol>
        {roadOf(view, seat).map(({ space, chance }, at) => (
          <li key={at} style={{ "--chance": chance }}>
            <span class="steps">{at + 1}</span>
            <Place space={space} level={view.deeds[space]?.level ?? 0} />
            <Cost space={space} seat={seat} view={view} players={players} rules={rules} />
            <span class="odds">{percent(chance)}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Place({ space, level }: { space: number; level: number }) {
  const icon = iconOf(SPACES[space]);
  return (
    <span class="stop">
      {icon ? <Icon name={icon} /> : <i data-set={SPACES[space].group} />}
      <bdi class="shortened">{stopName(space)}</bdi>
      <span class="buildings">
        <Buildings level={level} />
      </span>
    </span>
  );
}

function Cost(props: Props & { space: number; seat: number }) {
  const { space, seat, view, players, rules } = props;
  const [deed, { price }] = [view.deeds[space], SPACES[space]];
  if (!deed) {
    const sum = noteOf(SPACES[space], view, rules);
    const note = sum && (SPACES[space].type === "tax" ? "−" : "+") + sum;
    return (
      <span class="cost">{price ? t("road.for_sale", { amount: tightMoney(price) }) : note}</span>
    );
  }
  const { name, token } = players[deed.owner];
  return (
    <span class={`cost ${deed.owner !== seat && deed.rent ? "due" : ""}`}>
      {deed.mortgaged ? t("deed.mortgaged") : shortRent(space, deed.rent, view.rent_percent)}
      <span class="unseen">{t("tile.owner", { name })}</span>
      <Chip token={token} />
    </span>
  );
}
