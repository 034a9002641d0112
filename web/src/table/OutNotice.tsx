import { Pawn } from "../board/Pawn";
import { spaceName } from "../text/board";
import { money } from "../text/money";
import { isolated, t } from "../text/t";
import { Scroller } from "../ui/Scroller";
import { type AtTable, useTable } from "./ui_state";

/** Tells a player who has just gone out what happened. The dock has what they can do next. */
export function OutNotice({ seat }: { seat: number }) {
  const table = useTable();
  const { info, view } = table;
  const { token, exit } = info.seats[seat];
  const title = t(exit?.resigned ? "out.resigned" : "out.bankrupt");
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

export function downfallOf({ info }: AtTable, seat: number): string {
  const { owed = 0, space = null, heir = null } = info.seats[seat].exit ?? {};
  const [amount, name] = [money(owed), heir === null ? "" : isolated(info.seats[heir].name)];
  const estate = heir === null ? t("out.to_bank") : t("out.to_player", { name });
  if (!owed) return estate;
  const debt =
    space === null
      ? t("out.owed", { amount })
      : t("out.owed_for", { amount, space: spaceName(space) });
  return `${debt} ${estate}`;
}
