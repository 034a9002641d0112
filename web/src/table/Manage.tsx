import { earningText, rentText } from "../board/rents";
import { deedsOf, levelText, SET_NAMES, setLabel } from "../board/spaces";
import { Buildings } from "../board/Tile";
import { HOTEL, SETS, SPACES } from "../protocol/facts";
import type { Option } from "../protocol/messages";
import type { Move } from "../room/room";
import { shortName, spaceName } from "../text/board";
import { money, signed } from "../text/money";
import { reasonOf } from "../text/phrase";
import { capital, type PlainKey, t, tx } from "../text/t";
import { Button } from "../ui/Button";
import { Scroller } from "../ui/Scroller";
import { type AtTable, useTable } from "./desk";

const VERBS: Record<string, PlainKey> = {
  sell: "manage.sell",
  mortgage: "manage.mortgage",
  unmortgage: "manage.lift",
  build: "manage.build",
  sell_set: "manage.sell_all",
};

export function whyNotNow({ room, info }: AtTable): string | null {
  if (room.you.value.options?.some((option) => option.do in VERBS)) return null;
  return info.rules.anytime ? t("manage.between_rolls") : t("manage.own_turn");
}

/** A player's deeds by set, whole sets first, with what each change costs and does to the rent. */
export function Manage({ seat }: { seat: number }) {
  const table = useTable();
  const { room, view } = table;
  const mine = deedsOf(view, seat);
  const { cash } = view.players[seat];
  const whole = (set: string) => SETS[set].every((deed) => mine.includes(deed));
  const sets = SET_NAMES.filter((set) => SETS[set].some((deed) => mine.includes(deed)));
  sets.sort((a, b) => Number(whole(b)) - Number(whole(a)));
  const needed = neededBy(table, seat);
  return (
    <div class="manage">
      <p>
        {needed > cash
          ? tx("manage.cash_needed", {
              cash: <b>{money(cash)}</b>,
              amount: <b class="loss">{money(needed - cash)}</b>,
            })
          : tx("manage.cash", { cash: <b>{money(cash)}</b> })}{" "}
        <span class="muted">{whyNotNow(table)}</span>
      </p>
      <Scroller class="sets" label={t("manage.deeds")}>
        {sets.map((set) => {
          const held = SETS[set].filter((deed) => mine.includes(deed));
          const sellAll = room.option("sell_set", SETS[set][0]);
          return (
            <div class="set" key={set} data-set={set}>
              <div class="row">
                <h3>{capital(setLabel(set))}</h3>
                <small class="muted grow">
                  {whole(set)
                    ? t("manage.whole_set")
                    : t("manage.part_set", { count: held.length, size: SETS[set].length })}
                </small>
                {sellAll && <DeedAction option={sellAll} />}
              </div>
              {held.map((deed) => {
                const { level } = view.deeds[deed];
                return (
                  <div class="row" key={deed}>
                    <div class="grow">
                      {shortName(deed)}
                      <small class="row muted">
                        {level > 0 && (
                          <span class="buildings" role="img" aria-label={levelText(level)}>
                            <Buildings level={level} />
                          </span>
                        )}
                        {earningText(deed, view.deeds[deed], view.rent_percent)}
                      </small>
                    </div>
                    <DeedActions deed={deed} />
                  </div>
                );
              })}
            </div>
          );
        })}
      </Scroller>
    </div>
  );
}

function neededBy({ view: { waiting } }: AtTable, seat: number): number {
  if (!waiting?.seats.includes(seat)) return 0;
  if (waiting.for === "buy") return SPACES[waiting.space].price;
  return waiting.for === "debt" ? waiting.amount : waiting.for === "bid" ? waiting.least : 0;
}

export function DeedActions({ deed }: { deed: number }) {
  const { room } = useTable();
  const options = room.you.value.options?.filter(
    (option) => option.space === deed && option.do in VERBS && option.do !== "sell_set",
  );
  return (
    <>
      {options?.map((option) => (
        <DeedAction key={option.do} option={option} />
      ))}
    </>
  );
}

function DeedAction({ option }: { option: Option }) {
  const { room, view, playing } = useTable();
  const space = option.space ?? 0;
  const hotel = option.do === "build" && view.deeds[space]?.level === HOTEL - 1;
  const verb = t(hotel ? "deed.hotel" : VERBS[option.do]);
  const cost = signed(option.cash ?? 0);
  const rent =
    typeof option.rent === "number"
      ? t("deed.rent_of", { rent: rentText(space, option.rent, view.rent_percent) })
      : "";
  return (
    <Button
      small
      class="deed-action"
      tone={option.do === "build" ? "main" : "plain"}
      label={t("manage.action_on", {
        action: `${verb} ${cost}${rent && ` → ${rent}`}`,
        space: spaceName(space),
      })}
      refusal={playing === null ? t("device.take_first") : reasonOf(option)}
      onClick={() => room.act({ do: option.do, space } as Move)}
    >
      <span>
        {verb} {cost}
      </span>
      {rent && <small>→ {rent}</small>}
    </Button>
  );
}
