import { useLayoutEffect, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { DeedName } from "../board/DeedCard";
import { SpaceDetails } from "../board/SpaceDetails";
import { levelText, SET_NAMES } from "../board/spaces";
import { rewrite } from "../lib/router";
import { useTitle } from "../lib/screen";
import {
  MORTGAGE,
  PRESETS,
  RAILROAD_RENTS,
  SETS,
  SPACES,
  UTILITY_FACTORS,
} from "../protocol/facts";
import type { Settings, View } from "../protocol/messages";
import { linkedBoard } from "../settings/linkedBoard";
import { PRESET } from "../settings/offered";
import { queryOf, rulesIn } from "../settings/RulesLink";
import { board, spaceName } from "../text/board";
import { money } from "../text/money";
import { t } from "../text/t";
import { Segments } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { HomeLink, Logo } from "../ui/Logo";
import { PreferencesButton } from "../ui/Preferences";
import { Scroller } from "../ui/Scroller";
import { Sheet } from "../ui/Sheet";
import { type Chapter, chaptersOf } from "./chapters";
import "./rules.css";

// biome-ignore format: one position
const BARE: View = {
  turn: 0, turns: 0, dice: null, waiting: null, players: [], deeds: {}, houses: 32, hotels: 12,
  pot: 0, claims: [], winner: null, ranking: [],
};
const ROOM: string = "room";

const columns = () => [
  t("deed.title"),
  t("guide.price"),
  t("deed.mortgage_value"),
  t("guide.building"),
  t("deed.rent"),
  ...[1, 2, 3, 4].map(levelText),
  t("deed.hotel"),
];

const OTHER_RENTS = {
  railroad: () => t("guide.railroad_rents", { rents: RAILROAD_RENTS.map(money).join(", ") }),
  utility: () => t("guide.utility_rents", { one: UTILITY_FACTORS[0], both: UTILITY_FACTORS[1] }),
};

export default function RulesPage() {
  const [linked] = useState(() => rulesIn(location.search));
  // A room's own settings stay in the address, whichever preset is being read.
  const custom = queryOf(linked).includes("&");
  const [shown, setShown] = useState(custom ? ROOM : linked.preset);
  const rules = PRESETS[shown as Settings["preset"]] ?? linked;
  const [picked, setPicked] = useState<number | null>(null);
  useLayoutEffect(() => {
    board.value = linkedBoard(location.hash) ?? board.value;
  }, []);
  useTitle(t("ui.how_to_play"));
  const choose = (choice: string | number) => {
    if (!custom) rewrite(`/rules?preset=${choice}${location.hash}`);
    setShown(String(choice));
  };
  return (
    <div class="page rules">
      <header class="masthead row">
        <HomeLink />
        <PreferencesButton />
      </header>
      <main class="stack">
        <div class="row wrap">
          <h1 class="grow">{t("ui.how_to_play")}</h1>
          <Segments
            label={t("setting.preset")}
            choices={[
              ...(custom ? ([[ROOM, t("guide.your_room")]] as const) : []),
              ...PRESET.choices(),
            ]}
            value={shown}
            onChange={choose}
          />
        </div>
        <div class="chapters">
          {chaptersOf(rules).map((chapter) => (
            <Group key={chapter.icon} {...chapter} />
          ))}
        </div>
        <Board view={BARE} players={[]} rules={rules} onPick={setPicked}>
          <div class="invitation">
            <Logo />
            <p>{t("guide.pick")}</p>
          </div>
        </Board>
        <Prices />
      </main>
      {picked !== null && (
        <Sheet title={spaceName(picked)} onClose={() => setPicked(null)}>
          <SpaceDetails index={picked} view={BARE} players={[]} rules={rules} />
        </Sheet>
      )}
    </div>
  );
}

function Group({ title, icon, rule, points, terms }: Chapter) {
  return (
    <details class="panel">
      <summary class="row">
        <Icon name={icon} />
        <span class="grow">
          <h2>{title}</h2>
          {rule}
        </span>
        <Icon name="right" />
      </summary>
      <div class="stack">
        {points.map((point) => point && <p key={point}>{point}</p>)}
        {terms && (
          <dl class="stack">
            {terms.map(([name, meaning]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
        )}
      </div>
    </details>
  );
}

function Prices() {
  return (
    <section class="panel stack">
      <h2>{t("guide.prices")}</h2>
      <Scroller class="prices" label={t("guide.price_table")}>
        <table>
          <thead>
            <tr>
              {columns().map((column) => (
                <th key={column} scope="col">
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {SET_NAMES.flatMap((set) => SETS[set]).map((deed) => {
              const { price, house_price, rents, type } = SPACES[deed];
              const figures = [
                price,
                MORTGAGE[deed],
                ...(house_price ? [house_price, ...rents] : []),
              ];
              return (
                <tr key={deed}>
                  <th scope="row">
                    <DeedName index={deed} />
                  </th>
                  {figures.map((figure, column) => (
                    <td key={column} data-column={columns()[column + 1]}>
                      {money(figure)}
                    </td>
                  ))}
                  {!house_price && (
                    <td colSpan={7} class="muted">
                      {OTHER_RENTS[type === "utility" ? type : "railroad"]()}
                    </td>
                  )}
                </tr>
              );
            })}
          </tbody>
        </table>
      </Scroller>
    </section>
  );
}
