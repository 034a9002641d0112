import type { Room } from "../game/socket";
import type { Move } from "../game/source";
import { prefer } from "../lib/prefs";
import { navigate } from "../lib/router";
import { toast } from "../lib/toast";
import { JAIL_THROWS, SPACES } from "../protocol/facts";
import type { ForDebt, Listing, Option, Token, Waiting } from "../protocol/messages";
import { playAgainstBots } from "../room/againstBots";
import { spaceName } from "../text/board";
import { money } from "../text/money";
import { reasonOf } from "../text/phrase";
import { isolated, listed, t } from "../text/t";
import { confirm } from "../ui/Confirm";
import type { IconName } from "../ui/icons";
import { bidOf } from "./bidding";
import { holders } from "./Clock";
import { isPlanning, planPrompt } from "./manage/planning";
import { type AtTable, addressed, decisionOf, hasJustGoneOut, isYou } from "./ui_state";

export interface Control {
  text: string;
  /** For one that stays the same button while its text follows the player's own edits. */
  id?: string;
  /** A class, by which a guide can point at it. */
  verb?: `to-${string}`;
  /** Its figures are still on their way from the server. */
  pending?: boolean;
  run: () => unknown;
  icon?: IconName;
  refusal?: string | null;
  tone?: "danger" | "plain";
  /** It is for this player, on a shared device. */
  token?: Token;
  urgent?: boolean;
}

/** What the dock says, and the buttons under it. */
export interface Prompt {
  status: string;
  /** Stands where the buttons would. */
  note?: string;
  main?: Control;
  others?: (Control | false | undefined)[];
  /** Names a decision that comes unasked. A new one cannot be answered until it could be read. */
  mustRead?: string;
}

export function promptOf(table: AtTable, rematch: Listing["phase"] | null): Prompt {
  const prompt = table.desk.prompt.value ?? ownPrompt(table, rematch);
  if (table.room?.screen && !table.room?.isMember) return { status: prompt.status };
  const claims = table.info.paused || !decisionOf(table) ? [] : claimsOfOthers(table);
  return claims.length ? { ...prompt, others: [claims[0], ...(prompt.others ?? [])] } : prompt;
}

/** Rent that the others on this device may ask for, without taking it over. */
function claimsOfOthers({ source, info, playing }: AtTable): Control[] {
  return source.device.seated.value.flatMap((player) => {
    const claim = player.options?.find((option) => option.do === "claim");
    if (!claim || player.seat === playing) return [];
    const { name, token } = info.seats[player.seat ?? 0];
    const text = t("device.claim", { name: isolated(name), amount: money(claim.cash ?? 0) });
    return [{ text, token, run: () => source.act({ do: "claim" }, player) }];
  });
}

/** The next player on a shared device takes it with a tap of their own, and only then can move. */
function takeOver({ source, info }: AtTable, seat: number): Control {
  const { name, token, member } = info.seats[seat];
  return {
    text: t("device.take", { name: isolated(name) }),
    token,
    run: () => source.device.take(member ?? 0),
  };
}

function ownPrompt(table: AtTable, rematch: Listing["phase"] | null): Prompt {
  const { source, info, seat, playing } = table;
  if (info.phase === "over") return afterGame(table, rematch);
  if (table.view.players.filter(({ out }) => !out).length < 2) return { status: t("table.over") };
  if (info.paused) {
    const resume = () => source.send({ type: "pause", on: false });
    const main: Control = { text: t("dock.resume"), icon: "play", run: resume };
    return {
      status: t(info.placard ? "dock.event_paused" : "dock.paused"),
      main: source.you.value.may_resume ? main : undefined,
    };
  }
  if (source.game.value?.stands_still) return { status: t("table.stands_still") };
  if (playing !== null && info.seats[playing].stand_in) return standingIn(table, playing);
  const waiting = decisionOf(table);
  if (waiting && seat !== null && source.device.handingOver.value) {
    const status = t(`waiting.${waiting.for}`, { name: nameOf(table, seat) });
    return { status, main: takeOver(table, seat), mustRead: `take ${seat}` };
  }
  if (playing !== null && (table.desk.panel.value === "manage" || isPlanning(table))) {
    return spokenTo(table, planPrompt(table));
  }
  if (hasJustGoneOut(table)) return afterGoingOut(table);
  const mine = playing !== null && waiting?.seats.includes(playing);
  const prompt =
    waiting && mine ? spokenTo(table, myMove(table, waiting, playing)) : watching(table);
  const claim = waiting && source.option("claim");
  if (!claim) return prompt;
  const text = t("dock.claim", { amount: money(claim.cash ?? 0) });
  return {
    status: addressed(table, t("dock.owed")),
    main: { ...control(table, claim, text), icon: "coins", urgent: true },
    others: [prompt.main],
  };
}

function spokenTo(table: AtTable, prompt: Prompt): Prompt {
  return { ...prompt, status: addressed(table, prompt.status) };
}

/** On a shared device the gold button is the next player's, so it never ends another's bot. */
function standingIn(table: AtTable, seat: number): Prompt {
  const run = () => table.source.send({ type: "stand_in", seat, on: false });
  if (isYou(table, seat)) {
    return { status: t("dock.stand_in"), main: { text: t("dock.take_back"), run } };
  }
  const name = nameOf(table, seat);
  return {
    status: t("device.stand_in", { name }),
    main: nextOnDevice(table),
    others: [{ text: t("device.take_back", { name }), run }],
  };
}

function nextOnDevice(table: AtTable): Control | undefined {
  const { source, info } = table;
  const next = decisionOf(table)?.seats.find(
    (at) => source.device.has(info.seats[at].member) && !info.seats[at].stand_in,
  );
  return next === undefined ? undefined : takeOver(table, next);
}

function control({ source }: AtTable, option: Option | undefined, text: string): Control {
  const run = () => source.act({ do: option?.do } as Move);
  return { text, verb: `to-${option?.do}`, refusal: reasonOf(option), run };
}

function myMove(table: AtTable, waiting: Waiting, seat: number): Prompt {
  const { source, room, desk, info, view } = table;
  const { cash, jail, jail_cards } = view.players[seat];
  const plain = (verb: Move["do"], text: string) => control(table, source.option(verb), text);
  const allowed = (...verbs: string[]) =>
    source.you.value.options?.some((option) => verbs.includes(option.do) && !option.refusal);
  const manage = (text: string): Control => ({
    text,
    verb: "to-manage",
    run: () => desk.open("manage"),
  });
  const build = allowed("build") && manage(t("manage.build"));

  switch (waiting.for) {
    case "roll": {
      const roll = (text: string): Control => ({ ...plain("roll", text), icon: "dice" });
      if (room?.rolling.value) return { status: holdOf(table) ?? t("dock.roll_next") };
      if (jail !== null) {
        const fine = money(-(source.option("pay_fine")?.cash ?? 0));
        return {
          status:
            jail === JAIL_THROWS - 1 ? t("dock.last_try", { amount: fine }) : t("dock.in_jail"),
          main: roll(t("dock.roll_doubles")),
          others: [
            plain("pay_fine", t("dock.pay", { amount: fine })),
            jail_cards.length > 0 && plain("use_card", t("dock.use_card")),
          ],
          mustRead: `jail ${view.turns}`,
        };
      }
      const turn = [t("dock.your_turn"), t("dock.doubles"), t("dock.doubles_twice")];
      return {
        status: holdOf(table) ?? turn[waiting.doubles],
        main: roll(waiting.doubles ? t("dock.roll_again") : t("dock.roll")),
        others: [build],
      };
    }
    case "manage":
      return {
        status: allowed("build") ? t("dock.can_build") : t("dock.your_turn"),
        main: plain("end_turn", t("dock.end_turn")),
        others: [build || autoEnd(table)],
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
      return {
        status: least > cash ? t("dock.cannot_bid", { amount: money(cash) }) : refusal || ask,
        main: {
          text: t("dock.bid", { amount: money(amount) }),
          id: "bid",
          icon: "gavel",
          refusal,
          run: place,
        },
        mustRead: `${waiting.lot} ${least}`,
        others: [
          plain("pass", t("dock.pass")),
          allowed("mortgage", "sell") && manage(t("dock.raise_cash")),
        ],
      };
    }
    case "trade": {
      const accept = () => source.act({ do: "accept", lift: desk.lift.value });
      const counter = { ...plain("counter", t("dock.counter")), run: () => desk.open("counter") };
      return {
        status: t(waiting.counters ? "dock.counters" : "dock.offers", {
          name: nameOf(table, waiting.from),
        }),
        main: { ...plain("accept", t("dock.accept")), run: accept },
        mustRead: JSON.stringify(waiting),
        others: [plain("reject", t("dock.reject")), counter],
      };
    }
    case "debt":
      return inDebt(table, waiting, cash, allowed("mortgage", "sell") && manage(t("dock.choose")));
  }
}

function inDebt(table: AtTable, debt: ForDebt, cash: number, choose?: Control | false): Prompt {
  const { source } = table;
  if (source.you.value.plan) {
    const run = () => source.move({ type: "settle", step: source.step });
    return {
      status: t("dock.must_raise", { amount: money(debt.amount - cash) }),
      main: { text: t("dock.settle", { amount: money(debt.amount) }), run },
      others: [choose],
      mustRead: table.view.turn === table.seat ? undefined : JSON.stringify(debt),
    };
  }
  // A puzzle keeps the plan to itself.
  if (choose && table.view.players[debt.seats[0]].worth >= debt.amount) {
    return {
      status: t("dock.must_raise", { amount: money(debt.amount - cash) }),
      main: { ...choose, text: t("dock.raise_cash") },
    };
  }
  return {
    status: t("dock.cannot_pay"),
    main: {
      text: t("dock.bankrupt"),
      tone: "danger",
      run: () => askToGoBankrupt(table),
      refusal: reasonOf(source.option("bankrupt")),
    },
    others: [{ text: t("dock.offer_deal"), run: () => table.desk.open("trade") }],
  };
}

function watching(table: AtTable): Prompt {
  const { source, info, view, playing } = table;
  const { member } = source.you.value;
  const waiting = decisionOf(table);
  const others: Control[] = [];
  if (waiting && source.option("withdraw")) {
    others.push(control(table, source.option("withdraw"), t("dock.withdraw")));
  }
  if (playing !== null && source.game.value?.holding?.includes(playing)) {
    others.push({ text: t("dock.release"), run: () => source.send({ type: "hold", on: false }) });
  }
  if (waiting && source.you.value.may_give_time) {
    const run = () => source.send({ type: "give_time", step: source.step });
    others.push({ text: t("dock.give_time"), icon: "timer", run });
  }
  const lost = info.seats.findIndex((seat) => seat.first_member === member);
  if (lost >= 0 && table.seat === null) {
    const run = () => source.send({ type: "give_seat", seat: lost, member });
    const status = t("dock.seat_given", { name: nameOf(table, lost) });
    return { status, main: { text: t("dock.take_back"), run } };
  }
  const hurry = skipToEnd(table);
  if (hurry) others.push(hurry);
  const note = table.seat === null ? t("dock.watching") : t("dock.out");
  const main = nextOnDevice(table) ?? (isNearlyMyTurn(table) ? undefined : skipAhead(table));
  const rest = {
    main,
    others,
    note: playing === null && !source.device.handingOver.value ? note : undefined,
  };
  if (!waiting) {
    const name = nameOf(table, view.turn);
    return {
      status: isYou(table, view.turn) ? t("dock.your_turn") : t("dock.their_turn", { name }),
      ...rest,
    };
  }
  const status =
    waiting.seats.length > 1
      ? t("dock.others_bid")
      : t(`waiting.${waiting.for}`, { name: nameOf(table, waiting.seats[0]) });
  return { status: holdOf(table) ?? status, ...rest };
}

export function skipAhead({ source, room, info, view, playing }: AtTable): Control | undefined {
  const botsMove =
    info.seats[view.turn].bot && view.waiting?.seats.every((at) => info.seats[at].bot);
  if (playing === null || !source.you.value.may_skip || !botsMove) return;
  return { text: t("dock.skip"), icon: "forward", tone: "plain", run: () => room?.skip() };
}

/** A fast bot's turn is over before a tap could skip it, and that tap would hold up Roll. */
function isNearlyMyTurn({ info, view }: AtTable): boolean {
  const seats = view.players.map((_, at) => (view.turn + 1 + at) % view.players.length);
  const next = seats.find((at) => !view.players[at].out) ?? view.turn;
  return info.seats[view.turn].bot?.speed === "fast" && !info.seats[next].bot;
}

function skipToEnd({ source, room, info, view }: AtTable): Control | undefined {
  if (!room?.hosting || view.players.some(({ out }, at) => !out && !info.seats[at].bot)) return;
  return { text: t("dock.hurry"), run: () => source.send({ type: "hurry" }) };
}

function afterGoingOut(table: AtTable): Prompt {
  const { source, desk, info } = table;
  const stay = () => {
    desk.watching.value = true;
  };
  const watch = { text: t("out.watch"), run: stay };
  const again = toEvent(table) ?? { text: t("out.again"), run: playAgainstBots };
  const hurry = skipToEnd(table);
  const alone = info.seats.every(({ bot, member }) => bot || source.device.has(member));
  return {
    status: t("out.next"),
    main: alone ? again : watch,
    others: [alone ? watch : again, hurry && { ...hurry, run: () => [stay(), hurry.run()] }],
    mustRead: "out",
  };
}

/** For the rest of this game, turns with nothing to build end by themselves. */
function autoEnd(table: AtTable): Control | false {
  const { room } = table;
  if (!room) return false;
  const order = room.standingOrder("end_turns");
  const run = () => {
    order.onChange(true);
    toast(addressed(table, t("dock.auto_end_on")));
  };
  return !order.value && { text: t("dock.auto_end"), run };
}

/** The menu's switch for the order, which this browser's later games start with too. */
export function endingTurns(room: Room) {
  const order = room.standingOrder("end_turns");
  const onChange = (endTurns: boolean) => {
    if (!room.device.shared.value) {
      prefer({ endTurns });
      if (endTurns) toast(t("dock.auto_end_kept"));
    }
    return order.onChange(endTurns);
  };
  return { value: order.value, onChange };
}

export function askToGoBankrupt(table: AtTable): void {
  const { source, view } = table;
  const to = view.waiting?.for === "debt" ? view.waiting.to : "bank";
  confirm(() => ({
    title: addressed(table, t("dock.bankrupt_title")),
    text:
      to === "bank"
        ? t("dock.bankrupt_to_bank")
        : t("dock.bankrupt_to", { name: nameOf(table, to) }),
    verb: t("dock.bankrupt"),
    onYes: () => source.act({ do: "bankrupt" }),
  }));
}

function holdOf(table: AtTable): string | undefined {
  const holding = holders(table);
  if (!holding.length) return;
  if (holding.every((at) => isYou(table, at))) return t("dock.held_by_you");
  return t("dock.held", { names: listed(holding.map((at) => nameOf(table, at))) });
}

function toEvent({ info: { placard } }: AtTable): Control | undefined {
  if (!placard) return;
  return { text: t("dock.event_page"), run: () => navigate(`/event/${placard.event}`) };
}

function afterGame(table: AtTable, rematch: Listing["phase"] | null): Prompt {
  const { source, room, seat } = table;
  const event = toEvent(table);
  const phase = rematch ?? "none";
  const [status, text] = [t(`rematch.status.${phase}`), t(`rematch.go.${phase}`)];
  const may = rematch !== null || seat !== null || room?.hosting;
  return {
    status: event ? t("table.over") : status,
    main: event ?? (may ? { text, run: () => room?.rematch() } : undefined),
    others: [
      { text: t("dock.review"), icon: "chart", run: () => navigate(`/replay/${source.code}`) },
    ],
  };
}

function nameOf({ info }: AtTable, seat: number): string {
  return isolated(info.seats[seat].name);
}
