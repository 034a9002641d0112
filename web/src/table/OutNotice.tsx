import { Pawn } from "../board/Pawn";
import { spaceName } from "../text/board";
import { money } from "../text/money";
import { isolated, t } from "../text/t";
import { Scroller } from "../ui/Scroller";
import { type AtTable, isYou, useTable } from "./ui_state";

/** Tells a player who has just gone out what happened. The dock has what they can do next. */
export function OutNotice({ seat }: { seat: number }) {
  const table = useTable();
  const { info, view } = table;
  const { token, name, exit } = info.seats[seat];
  const how = exit?.resigned ? "resigned" : "bankrupt";
  const title = isYou(table, seat) ? t(`out.${how}`) : t(`moment.${how}`, { name: isolated(name) });
  const place = view.ranking.indexOf(seat) + 1;
  return (
    <Scroller class="panel notice fallen stack fits" label={title}>
      <Pawn token={token} />
      <h2>{title}</h2>
      <p>{downfallOf(table, seat)}</p>
      <p class="muted">
        {t("out.place", { place, count: info.seats.length, turn: exit?.turn ?? 0 })}
      </p>
    </Scroller>
  );
}

/** The debt that was too much, and where the estate went. */
export function downfallOf(table: AtTable, seat: number): string {
  const { seats } = table.info;
  const { owed = 0, space = null, heir = null, why = null } = seats[seat].exit ?? {};
  const estate =
    heir === null ? t("out.to_bank") : t("out.to_player", { name: isolated(seats[heir].name) });
  if (!owed) return estate;
  const debt = t("out.owed", {
    who: isYou(table, seat) ? "you" : "other",
    name: isolated(seats[seat].name),
    amount: money(owed),
    why: space === null ? (why ?? "") : "space",
    space: space === null ? "" : spaceName(space),
  });
  return `${debt} ${estate}`;
}
