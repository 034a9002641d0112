import { useLayoutEffect } from "preact/hooks";
import { setLabel } from "../../board/spaces";
import { prefer, readStored, store } from "../../lib/prefs";
import { toast } from "../../lib/toast";
import { shortName } from "../../text/board";
import { money } from "../../text/money";
import { isolated, t } from "../../text/t";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { tradeDeed } from "../trade/editing";
import { addressed, isMyMove, useTable } from "../ui_state";
import { type Tip, tipsAt } from "./tipsAt";
import "./tips.css";

/** The tips that one game has had, and the turn of the last. */
interface Given {
  code: string;
  tips: string[];
  turn: number;
}

const GAMES_REMEMBERED = 20;

/** Gives each tip once a game, and at most one a turn. It goes with the next move. */
export default function Tips() {
  const table = useTable();
  const { source, desk, view, playing } = table;
  const free = isMyMove(table) && !desk.panel.value && !desk.hand.value;
  useLayoutEffect(() => {
    if (!free || playing === null) return;
    const { code } = source;
    const games = readStored<Given[]>("tips") ?? [];
    const given = games.find((game) => game.code === code) ?? { code, tips: [], turn: 0 };
    const nameOf = ({ kind, set }: Tip) => `${playing} ${kind} ${set}`;
    const [options, untradable] = [source.you.value.options, source.game.value?.untradable];
    const tip = tipsAt(view, playing, options ?? [], untradable ?? []).find(
      (each) => !given.tips.includes(nameOf(each)),
    );
    if (!tip || given.turn === view.turns) return;
    const now = { code, tips: [...given.tips, nameOf(tip)], turn: view.turns };
    store("tips", [now, ...games.filter((game) => game !== given)].slice(0, GAMES_REMEMBERED));
    desk.tip.value = <Note tip={tip} seat={playing} />;
    desk.lit.value = [tip.space];
    return () => {
      desk.tip.value = null;
      desk.lit.value = [];
    };
  }, [free, playing, source.step]);
  return null;
}

function Note({ tip, seat }: { tip: Tip; seat: number }) {
  const table = useTable();
  const { desk, info, view } = table;
  const [space, set] = [shortName(tip.space), setLabel(tip.set)];
  const name = isolated(info.seats[view.deeds[tip.space]?.owner]?.name ?? "");
  const text = {
    trade: t("tip.trade", { name, space, set }),
    build: t("tip.build", { space, amount: money(tip.rent ?? 0) }),
  }[tip.kind];
  const follow = () => {
    if (tip.kind === "trade") return tradeDeed(table, seat, tip.space);
    desk.sought.value = tip.space;
    desk.open("manage");
  };
  const turnOff = () => {
    prefer({ tips: false });
    toast(t("tip.turned_off"));
  };
  return (
    <div class="table-tip">
      <p>
        <Icon name="bulb" /> {addressed(table, text)}
      </p>
      <Button small tone="main" onClick={follow}>
        {t(tip.kind === "trade" ? "trade.make_offer" : "manage.build")}
      </Button>
      <Button small tone="quiet" onClick={turnOff}>
        {t("tip.off")}
      </Button>
    </div>
  );
}
