import { useState } from "preact/hooks";
import { Board } from "../board/Board";
import { DeedName } from "../board/DeedCard";
import { SpaceDetails } from "../board/SpaceDetails";
import { SET_NAMES } from "../board/spaces";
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
import { PRESET, RULES } from "../settings/offered";
import { queryOf, rulesIn } from "../settings/RulesLink";
import { spaceName } from "../text/board";
import { money } from "../text/money";
import { t } from "../text/t";
import { Segments } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { HomeLink, Logo } from "../ui/Logo";
import { PreferencesButton } from "../ui/Preferences";
import { Scroller } from "../ui/Scroller";
import { Sheet } from "../ui/Sheet";
import { chaptersOf } from "./chapters";
import "./rules.css";

// biome-ignore format: one position
const BARE: View = {
  turn: 0, turns: 0, dice: null, waiting: null, players: [], deeds: {}, houses: 32, hotels: 12,
  pot: 0, claims: [], winner: null, ranking: [],
};
const ROOM: string = "room";
const COLUMNS = ["Price", "Mortgage", "Building", "Rent", "1 house", "2", "3", "4", "Hotel"];

const OTHER_RENTS = {
  railroad: () => `${RAILROAD_RENTS.map(money).join(", ")} with one to four`,
  utility: () => `${UTILITY_FACTORS[0]}× the roll, or ${UTILITY_FACTORS[1]}× with both`,
};

export default function RulesPage() {
  const [linked] = useState(() => rulesIn(location.search));
  // A room's own settings stay in the address, whichever preset is being read.
  const custom = queryOf(linked).includes("&");
  const [shown, setShown] = useState(custom ? ROOM : linked.preset);
  const rules = PRESETS[shown as Settings["preset"]] ?? linked;
  const [picked, setPicked] = useState<number | null>(null);
  useTitle("How to play");
  const choose = (choice: string | number) => {
    if (!custom) history.replaceState(null, "", `/rules?preset=${choice}`);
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
          <h1 class="grow">How to play</h1>
          <Segments
            label="Preset"
            choices={[
              ...(custom ? ([[ROOM, "Your room"]] as const) : []),
              ...(PRESET.choices ?? []),
            ]}
            value={shown}
            onChange={choose}
          />
        </div>
        <Board view={BARE} players={[]} rules={rules} onPick={setPicked}>
          <div class="invitation">
            <Logo />
            <p>Pick any space to see what it does.</p>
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

function HouseRules({ rules }: { rules: Settings }) {
  const used = Object.values(RULES)
    .flat()
    .filter(({ key, house }) => rules[key] === house);
  return (
    <section class="panel stack">
      <h2>
        <Icon name="star" /> House rules
      </h2>
      <p>
        The Free Parking pot, double GO and playing without auctions are house rules, not official
        ones. Each makes the game longer.
      </p>
      <p>
        {used.length
          ? `This game uses: ${used.map(({ key, house }) => (house ? t(`setting.${key}`) : `no ${t(`setting.${key}`).toLowerCase()}`)).join(", ")}.`
          : "This game uses none of them."}
      </p>
    </section>
  );
}

function Prices() {
  return (
    <section class="panel stack">
      <h2>Prices and rents</h2>
      <Scroller class="prices" label="Price table">
        <table>
          <thead>
            <tr>
              {["Deed", ...COLUMNS].map((column) => (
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
                    <td key={COLUMNS[column]}>{money(figure)}</td>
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
