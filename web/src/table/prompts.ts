import { navigate } from "../lib/router";
import { SPACES } from "../protocol/facts";
import type { ForDebt, Listing, Option, Token, Waiting } from "../protocol/messages";
import type { Move } from "../room/room";
import { spaceName } from "../text/board";
import { money } from "../text/money";
import { reasonOf } from "../text/phrase";
import { isolated, listed, t } from "../text/t";
import { confirm } from "../ui/Confirm";
import type { IconName } from "../ui/icons";
import { bidOf } from "./bidding";
import { holders } from "./Clock";
import { type AtTable, decisionOf } from "./desk";

export interface Control {
  text: string;
  run: () => unknown;
  icon?: IconName;
  refusal?: string | null;
  tone?: "danger" | "plain";
  /** It is for this player, on a shared device. */
  token?: Token;
  /** It appeared or changed unasked, so it waits this long for a click meant for something else. */
  guard?: { key: string; ms: number };
  urgent?: boolean;
}

/** What the dock says, and the buttons under it. */
export interface Prompt {
  status: string;
  /** Stands where the buttons would. */
  note?: string;
  main?: Control;
  others?: (Control | false | undefined)[];
}

const OFFER_GUARD_MS = 700;
const BID_GUARD_MS = 300;
const HAND_OVER_GUARD_MS = 500;

export function promptOf(table: AtTable, rematch: Listing["phase"] | null): Prompt {
  const prompt = ownPrompt(table, rematch);
  if (table.room.screen && !table.room.isMember) return { status: prompt.status };
  const claims = table.info.paused || !decisionOf(table) ? [] : claimsOfOthers(table);
  return claims.length ? { ...prompt, others: [claims[0], ...(prompt.others ?? [])] } : prompt;
}

/** Rent that the others on this device may ask for, without taking it over. */
function claimsOfOthers({ room, info, playing }: AtTable): Control[] {
  return room.device.seated.value.flatMap((player) => {
    const claim = player.options?.find((option) => option.do === "claim");
    if (!claim || player.seat === playing) return [];
    const { name, token } = info.seats[player.seat ?? 0];
    const text = t("device.claim", { name: isolated(name), amount: money(claim.cash ?? 0) });
    return [{ text, token, run: () => room.act({ do: "claim" }, player) }];
  });
}

/** The next player on a shared device takes it with a tap of their own, and only then can move. */
function takeOver({ room, info }: AtTable, seat: number): Control {
  const { name, token, member } = info.seats[seat];
  return {
    text: t("device.take", { name: isolated(name) }),
    token,
    guard: { key: `take ${seat}`, ms: HAND_OVER_GUARD_MS },
    run: () => room.device.take(member ?? 0),
  };
}

function ownPrompt(table: AtTable, rematch: Listing["phase"] | null): Prompt {
  const { room, info, seat, playing } = table;
  if (info.phase === "over") return afterGame(table, rematch);
  if (info.paused) {
    const resume = () => room.send({ type: "pause", on: false });
    const main: Control = { text: t("dock.resume"), icon: "play", run: resume };
    return {
      status: t("dock.paused"),
      main: room.you.value.may_resume ? main : undefined,
    };
  }
  if (playing !== null && info.seats[playing].stand_in) {
    const run = () => room.send({ type: "stand_in", seat: playing, on: false });
    return { status: t("dock.stand_in"), main: { text: t("dock.take_back"), run } };
  }
  const waiting = decisionOf(table);
  if (waiting && seat !== null && room.device.handingOver.value) {
    const status = t(`waiting.${waiting.for}`, { name: nameOf(table, seat) });
    return { status, main: takeOver(table, seat) };
  }
  const mine = playing !== null && waiting?.seats.includes(playing);
  const prompt = waiting && mine ? myMove(table, waiting, playing) : watching(table);
  const claim = waiting && room.option("claim");
  if (!claim) return prompt;
  const text = t("dock.claim", { amount: money(claim.cash ?? 0) });
  return {
    status: t("dock.owed"),
    main: { ...control(table, claim, text), icon: "coins", urgent: true },
    others: [prompt.main],
  };
}

function control({ room }: AtTable, option: Option | undefined, text: string): Control {
  return { text, refusal: reasonOf(option), run: () => room.act({ do: option?.do } as Move) };
}

function myMove(table: AtTable, waiting: Waiting, seat: number): Prompt {
  const { room, desk, info, view } = table;
  const { cash, jail, jail_cards } = view.players[seat];
  const plain = (verb: Move["do"], text: string) => control(table, room.option(verb), text);
  const allowed = (...verbs: string[]) =>
    room.you.value.options?.some((option) => verbs.includes(option.do) && !option.refusal);
  const manage = (text: string): Control | false =>
    desk.panel.value !== "manage" && { text, run: () => desk.open("manage") };
  const build = allowed("build") && manage(t("manage.build"));
  const retry = desk.refused.value === seat &&
    desk.panel.value !== "trade" && { text: t("dock.edit_offer"), run: () => desk.open("trade") };

  switch (waiting.for) {
    case "roll": {
      const roll = (text: string): Control => ({ ...plain("roll", text), icon: "dice" });
      if (room.rolling.value) return { status: holdOf(table) ?? t("dock.roll_next") };
      if (jail !== null) {
        const fine = money(-(room.option("pay_fine")?.cash ?? 0));
        return {
          status: jail === 2 ? t("dock.last_try", { amount: fine }) : t("dock.in_jail"),
          main: roll(t("dock.roll_doubles")),
          others: [
            plain("pay_fine", t("dock.pay", { amount: fine })),
            jail_cards.length > 0 && plain("use_card", t("dock.use_card")),
          ],
        };
      }
      const turn = [t("dock.your_turn"), t("dock.doubles"), t("dock.doubles_twice")];
      return {
        status: holdOf(table) ?? turn[waiting.doubles],
        main: roll(waiting.doubles ? t("dock.roll_again") : t("dock.roll")),
        others: [retry || build],
      };
    }
    case "manage":
      return {
        status: allowed("build") ? t("dock.can_build") : t("dock.your_turn"),
        main: plain("end_turn", t("dock.end_turn")),
        others: [retry || build],
      };
    case "buy": {
      const [name, { price }] = [spaceName(waiting.space), SPACES[waiting.space]];
      const short = price > cash;
      return {
        status: short
          ? t("dock.short_of", { amount: money(price - cash), space: name })
          : t("dock.buy_question", { space: name }),
        main: plain("buy", t("dock.buy", { amount: money(price) })),
        others: [
          plain(
            "decline",
            info.rules.auctions && !short ? t("dock.decline_auction") : t("dock.decline"),
          ),
          short && allowed("mortgage", "sell") && manage(t("dock.raise_cash")),
        ],
      };
    }
    case "bid": {
      const { amount, least, refusal, place } = bidOf(table, waiting);
      const open = info.rules.bidding === "open";
      const ask = open ? t("dock.bid_open") : t("dock.bid_turns");
      const guard = open ? { key: `${least}`, ms: BID_GUARD_MS } : undefined;
      return {
        status: least > cash ? t("dock.cannot_bid", { amount: money(cash) }) : refusal || ask,
        main: {
          text: t("dock.bid", { amount: money(amount) }),
          icon: "gavel",
          refusal,
          run: place,
          guard,
        },
        others: [
          plain("pass", t("dock.pass")),
          allowed("mortgage", "sell") && manage(t("dock.raise_cash")),
        ],
      };
    }
    case "trade": {
      const accept = () => room.act({ do: "accept", lift: desk.lift.value });
      const guard = { key: JSON.stringify(waiting), ms: OFFER_GUARD_MS };
      const counter = { ...plain("counter", t("dock.counter")), run: () => desk.open("trade") };
      if (desk.panel.value === "trade") {
        const back = { text: t("dock.back_to_offer"), run: () => desk.open(null) };
        return { status: t("dock.countering"), others: [back] };
      }
      return {
        status: t(waiting.counters ? "dock.counters" : "dock.offers", {
          name: nameOf(table, waiting.from),
        }),
        main: { ...plain("accept", t("dock.accept")), run: accept, guard },
        others: [plain("reject", t("dock.reject")), counter],
      };
    }
    case "debt":
      return inDebt(table, waiting, cash, allowed("mortgage", "sell") && manage(t("dock.choose")));
  }
}

function inDebt(table: AtTable, debt: ForDebt, cash: number, choose?: Control | false): Prompt {
  const { room } = table;
  if (room.you.value.plan) {
    const run = () => room.send({ type: "settle", step: room.step });
    return {
      status: t("dock.must_raise", { amount: money(debt.amount - cash) }),
      main: { text: t("dock.settle", { amount: money(debt.amount) }), run },
      others: [choose],
    };
  }
  const run = () =>
    confirm(() => ({
      title: t("dock.bankrupt_title"),
      text:
        debt.to === "bank"
          ? t("dock.bankrupt_to_bank")
          : t("dock.bankrupt_to", { name: nameOf(table, debt.to) }),
      verb: t("dock.bankrupt"),
      onYes: () => room.act({ do: "bankrupt" }),
    }));
  return {
    status: t("dock.cannot_pay"),
    main: {
      text: t("dock.bankrupt"),
      tone: "danger",
      run,
      refusal: reasonOf(room.option("bankrupt")),
    },
    others: [{ text: t("dock.offer_deal"), run: () => table.desk.open("trade") }],
  };
}

function watching(table: AtTable): Prompt {
  const { room, info, view, playing } = table;
  const { member } = room.you.value;
  const waiting = decisionOf(table);
  const others: Control[] = [];
  if (waiting && room.option("withdraw")) {
    others.push(control(table, room.option("withdraw"), t("dock.withdraw")));
  }
  if (playing !== null && room.game.value?.holding.includes(playing)) {
    others.push({ text: t("dock.release"), run: () => room.send({ type: "hold", on: false }) });
  }
  if (waiting && room.you.value.may_give_time) {
    const run = () => room.send({ type: "give_time", step: room.step });
    others.push({ text: t("dock.give_time"), icon: "timer", run });
  }
  const lost = info.seats.findIndex((seat) => seat.first_member === member);
  if (lost >= 0 && table.seat === null) {
    const run = () => room.send({ type: "give_seat", seat: lost, member });
    const status = t("dock.seat_given", { name: nameOf(table, lost) });
    return { status, main: { text: t("dock.take_back"), run } };
  }
  if (room.hosting && view.players.every(({ out }, at) => out || info.seats[at].bot)) {
    others.push({ text: t("dock.hurry"), run: () => room.send({ type: "hurry" }) });
  }
  const note = table.seat === null ? t("dock.watching") : t("dock.out");
  const next = waiting?.seats.find(
    (at) => room.device.has(info.seats[at].member) && !info.seats[at].stand_in,
  );
  const main = next === undefined ? undefined : takeOver(table, next);
  const rest = {
    main,
    others,
    note: playing === null && !room.device.handingOver.value ? note : undefined,
  };
  if (!waiting) {
    const name = nameOf(table, view.turn);
    return {
      status:
        view.turn === playing && !room.device.shared.value
          ? t("dock.your_turn")
          : t("dock.their_turn", { name }),
      ...rest,
    };
  }
  const status =
    waiting.seats.length > 1
      ? t("dock.others_bid")
      : t(`waiting.${waiting.for}`, { name: nameOf(table, waiting.seats[0]) });
  return { status: holdOf(table) ?? status, ...rest };
}

function holdOf(table: AtTable): string | undefined {
  const holding = holders(table);
  if (!holding.length) return;
  const others = holding.filter((at) => at !== table.playing);
  if (!others.length) return t("dock.held_by_you");
  return t("dock.held", { names: listed(holding.map((at) => nameOf(table, at))) });
}

function afterGame({ room, info, seat }: AtTable, rematch: Listing["phase"] | null): Prompt {
  const phase = rematch ?? "none";
  const [status, text] = [t(`rematch.status.${phase}`), t(`rematch.go.${phase}`)];
  const may = rematch !== null || seat !== null || room.hosting;
  return {
    status,
    main: may ? { text, run: () => room.rematch() } : undefined,
    others: [
      { text: t("dock.review"), icon: "chart", run: () => navigate(`/replay/${info.code}`) },
    ],
  };
}

function nameOf({ info }: AtTable, seat: number): string {
  return isolated(info.seats[seat].name);
}
