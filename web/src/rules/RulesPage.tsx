import { useLayoutEffect, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { DeedName } from "../board/DeedCard";
import { SpaceDetails } from "../board/SpaceDetails";
import { levelText, SET_NAMES } from "../board/spaces";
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
import { isHouseRule, PRESET, RULES } from "../settings/offered";
import { queryOf, rulesIn } from "../settings/RulesLink";
import type { Rules } from "../settings/rules";
import { board, spaceName } from "../text/board";
import { money } from "../text/money";
import { listed, type PlainKey, t } from "../text/t";
import { Segments } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { HomeLink, Logo } from "../ui/Logo";
import { PreferencesButton } from "../ui/Preferences";
import { Scroller } from "../ui/Scroller";
import { Sheet } from "../ui/Sheet";
import { chaptersOf } from "./chapters";
import { linkedBoard } from "./linkedBoard";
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
  levelText(1),
  "2",
  "3",
  "4",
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
    if (!custom) history.replaceState(null, "", `/rules?preset=${choice}${location.hash}`);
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
        <Board view={BARE} players={[]} rules={rules} onPick={setPicked}>
          <div class="invitation">
            <Logo />
            <p>{t("guide.pick")}</p>
          </div>
        </Board>
        <div class="chapters">
          {chaptersOf(rules).map(({ title, icon, points }) => (
            <section key={title} class="panel stack">
              <h2>
                <Icon name={icon} /> {title}
              </h2>
              {points.map((point) => point && <p key={point}>{point}</p>)}
            </section>
          ))}
          <HouseRules rules={rules} />
        </div>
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

/** For the settings whose own name does not say what the house rule is. */
const AS_RULE: Partial<Record<keyof Rules, PlainKey>> = {
  auctions: "guide.no_auctions",
  jail_rent: "guide.no_jail_rent",
  buy_on_first_lap: "guide.no_first_lap",
  even_building: "guide.no_even_building",
  inflation_from: "guide.rising_rents",
};

function HouseRules({ rules }: { rules: Rules }) {
  const used = Object.values(RULES)
    .flat()
    .filter((setting) => isHouseRule(setting, rules[setting.key]))
    .map(({ key }) => t(AS_RULE[key] ?? `setting.${key}`));
  return (
    <section class="panel stack">
      <h2>
        <Icon name="star" /> {t("guide.house_title")}
      </h2>
      <p>{t("guide.house")}</p>
      <p>{t("guide.house_more")}</p>
      <p>{used.length ? t("guide.house_used", { rules: listed(used) }) : t("guide.house_none")}</p>
    </section>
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
                    <td key={column}>{money(figure)}</td>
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
