import type { ComponentChildren } from "preact";
import { Buildings } from "../board/Buildings";
import { MiniDeed } from "../board/MiniDeed";
import { Pawn } from "../board/Pawn";
import { setLabel, setOf } from "../board/spaces";
import { HOTEL, SETS } from "../protocol/facts";
import type { Moment } from "../protocol/messages";
import { shortName } from "../text/board";
import { money } from "../text/money";
import { isolated, t } from "../text/t";
import { Icon } from "../ui/Icon";
import { type AtTable, useTable } from "./ui_state";

/** A set, a hotel, a ruinous rent, jail, a bankruptcy or the win. The log tells each of them too. */
export function Moments() {
  const table = useTable();
  const shown = table.desk.moment.value;
  if (!shown) return null;
  return (
    <div class="moments" style={{ "--ms": `${shown.ms}ms` }} aria-hidden="true">
      {shown.moments.map((moment) => {
        const [art, text] = sceneOf(table, moment);
        return (
          <div
            key={JSON.stringify(moment)}
            class={`moment ${moment.kind}-moment`}
            data-stake={moment.stake}
            data-set={moment.space ? setOf(moment.space) : undefined}
          >
            <div class="moment-art">{art}</div>
            <p>{text}</p>
          </div>
        );
      })}
    </div>
  );
}

function sceneOf({ info, view }: AtTable, moment: Moment): [ComponentChildren, string] {
  const { token, name: plain } = info.seats[moment.seat];
  const [name, space] = [isolated(plain), moment.space ?? 0];
  const pawn = <Pawn token={token} />;
  switch (moment.kind) {
    case "set": {
      const deeds = SETS[setOf(space)];
      const fan = deeds.map((deed, at) => (
        <span key={deed} style={{ "--place": at - (deeds.length - 1) / 2 }}>
          <MiniDeed index={deed} view={view} />
        </span>
      ));
      return [fan, t("turn.set", { name, set: setLabel(setOf(space)) })];
    }
    case "hotel":
      return [
        <Buildings key="" level={HOTEL} />,
        t("moment.hotel", { name, space: shortName(space) }),
      ];
    case "rent":
      return [
        <b key="">{money(-(moment.amount ?? 0))}</b>,
        t("moment.rent", { name, space: shortName(space) }),
      ];
    case "jail":
      return [[pawn, <i key="" class="gate" />], t("moment.jail", { name })];
    case "out":
      return [pawn, t(moment.stake > 1 ? "moment.bankrupt" : "moment.resigned", { name })];
    case "win":
      return [[pawn, <Icon key="" name="trophy" />], t("moment.won", { name })];
  }
}
