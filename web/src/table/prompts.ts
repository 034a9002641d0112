import { navigate } from "../lib/router";
import { SPACES } from "../protocol/facts";
import type { ForDebt, Listing, Option, Waiting } from "../protocol/messages";
import type { Move } from "../room/room";
import { spaceName } from "../text/board";
import { inCurrency, money } from "../text/money";
import { isolated, listed } from "../text/words";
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

export function promptOf(table: AtTable, rematch: Listing["phase"] | null): Prompt {
  const { room, info, playing } = table;
  if (info.phase === "over") return afterGame(table, rematch);
  if (info.paused) {
    const resume = () => room.send({ type: "pause", on: false });
    const main: Control = { text: "Resume the game", icon: "play", run: resume };
    return {
      status: "The host has paused the game",
      main: room.you.value.may_resume ? main : undefined,
    };
  }
  if (playing !== null && info.seats[playing].stand_in) {
    const run = () => room.send({ type: "stand_in", seat: playing, on: false });
    return { status: "A bot is playing for you", main: { text: "Take my seat back", run } };
  }
  const waiting = decisionOf(table);
  const mine = playing !== null && waiting?.seats.includes(playing);
  const prompt = waiting && mine ? myMove(table, waiting, playing) : watching(table);
  const claim = waiting && room.option("claim");
  if (!claim) return prompt;
  const text = `Ask for ${money(claim.cash ?? 0)} rent`;
  return {
    status: "You are owed rent. Ask before the next roll!",
    main: { ...control(table, claim, text), icon: "coins", urgent: true },
    others: [prompt.main],
  };
}

function control({ room }: AtTable, option: Option | undefined, text: string): Control {
  return { text, refusal: option?.refusal, run: () => room.act({ do: option?.do } as Move) };
}

function myMove(table: AtTable, waiting: Waiting, seat: number): Prompt {
  const { room, desk, info, view } = table;
  const { cash, jail, jail_cards } = view.players[seat];
  const plain = (verb: Move["do"], text: string) => control(table, room.option(verb), text);
  const allowed = (...verbs: string[]) =>
    room.you.value.options?.some((option) => verbs.includes(option.do) && !option.refusal);
  const manage = (text: string): Control | false =>
    desk.panel.value !== "manage" && { text, run: () => desk.open("manage") };
  const build = allowed("build") && manage("Build");
  const retry = desk.refused.value &&
    desk.panel.value !== "trade" && { text: "Edit offer", run: () => desk.open("trade") };

  switch (waiting.for) {
    case "roll": {
      const roll = (text: string): Control => ({ ...plain("roll", text), icon: "dice" });
      if (room.rolling.value)
        return { status: `${holdOf(table) ?? "One moment"}. Your roll is next` };
      if (jail !== null) {
        const fine = money(-(room.option("pay_fine")?.cash ?? 0));
        return {
          status: jail === 2 ? `In jail: last try, then you pay ${fine}` : "You are in jail",
          main: roll("Roll for doubles"),
          others: [
            plain("pay_fine", `Pay ${fine}`),
            jail_cards.length > 0 && plain("use_card", "Use card"),
          ],
        };
      }
      const turn = ["Your turn", "Doubles! Roll again", "Doubles again. A third means jail"];
      return {
        status: holdOf(table) ?? turn[waiting.doubles],
        main: roll(waiting.doubles ? "Roll again" : "Roll"),
        others: [retry || build],
      };
    }
    case "manage":
      return {
        status: allowed("build") ? "You can build now, or end your turn" : "Your turn",
        main: plain("end_turn", "End turn"),
        others: [retry || build],
      };
    case "buy": {
      const [name, { price }] = [spaceName(waiting.space), SPACES[waiting.space]];
      const short = price > cash;
      return {
        status: short ? `You are ${money(price - cash)} short of ${name}` : `Buy ${name}?`,
        main: plain("buy", `Buy for ${money(price)}`),
        others: [
          plain("decline", info.rules.auctions && !short ? "Decline, auction it" : "Decline"),
          short && allowed("mortgage", "sell") && manage("Raise cash"),
        ],
      };
    }
    case "bid": {
      const { amount, least, refusal, place } = bidOf(table, waiting);
      const open = info.rules.bidding === "open";
      const ask = open
        ? "Bid, or pass until someone else does"
        : "Bid, or pass and leave the auction";
      const guard = open ? { key: `${least}`, ms: BID_GUARD_MS } : undefined;
      return {
        status:
          least > cash ? `You have ${money(cash)}: too little to bid` : inCurrency(refusal ?? ask),
        main: { text: `Bid ${money(amount)}`, icon: "gavel", refusal, run: place, guard },
        others: [plain("pass", "Pass"), allowed("mortgage", "sell") && manage("Raise cash")],
      };
    }
    case "trade": {
      const accept = () => room.act({ do: "accept", lift: desk.lift.value });
      const guard = { key: JSON.stringify(waiting), ms: OFFER_GUARD_MS };
      const counter = { ...plain("counter", "Counter"), run: () => desk.open("trade") };
      if (desk.panel.value === "trade") {
        const back = { text: "Back to the offer", run: () => desk.open(null) };
        return { status: "Change the deal, and send it back", others: [back] };
      }
      return {
        status: `${nameOf(table, waiting.from)} ${waiting.counters ? "counters" : "offers a deal"}`,
        main: { ...plain("accept", "Accept"), run: accept, guard },
        others: [plain("reject", "Reject"), counter],
      };
    }
    case "debt":
      return inDebt(table, waiting, cash, allowed("mortgage", "sell") && manage("Choose myself"));
  }
}

function inDebt(table: AtTable, debt: ForDebt, cash: number, choose?: Control | false): Prompt {
  const { room } = table;
  if (room.you.value.plan) {
    const run = () => room.send({ type: "settle", step: room.step });
    return {
      status: `You must raise ${money(debt.amount - cash)}`,
      main: { text: `Raise and pay ${money(debt.amount)}`, run },
      others: [choose],
    };
  }
  const heir = debt.to === "bank" ? "the bank" : nameOf(table, debt.to);
  const run = () =>
    confirm({
      title: "Go bankrupt?",
      text: `You will be out of the game, and all that you own goes to ${heir}.`,
      verb: "Go bankrupt",
      onYes: () => room.act({ do: "bankrupt" }),
    });
  return {
    status: "You cannot pay. Only a deal could save you",
    main: { text: "Go bankrupt", tone: "danger", run, refusal: room.option("bankrupt")?.refusal },
    others: [{ text: "Offer a deal", run: () => table.desk.open("trade") }],
  };
}

const DOING: Record<Waiting["for"], string> = {
  roll: "to roll",
  manage: "to end the turn",
  buy: "to buy or decline",
  bid: "to bid",
  trade: "to answer the offer",
  debt: "to raise cash",
};

function watching(table: AtTable): Prompt {
  const { room, info, view, playing } = table;
  const { member } = room.you.value;
  const waiting = decisionOf(table);
  const others: Control[] = [];
  if (waiting && room.option("withdraw")) {
    others.push(control(table, room.option("withdraw"), "Withdraw my offer"));
  }
  if (playing !== null && room.game.value?.holding.includes(playing)) {
    others.push({ text: "Let them roll", run: () => room.send({ type: "hold", on: false }) });
  }
  const lost = info.seats.findIndex((seat) => seat.first_member === member);
  if (lost >= 0 && table.seat === null) {
    const run = () => room.send({ type: "give_seat", seat: lost, member });
    const status = `While you were away, your seat was given to ${nameOf(table, lost)}`;
    return { status, main: { text: "Take my seat back", run } };
  }
  if (room.hosting && view.players.every(({ out }, at) => out || info.seats[at].bot)) {
    others.push({ text: "Skip to the end", run: () => room.send({ type: "hurry" }) });
  }
  const note =
    table.seat === null ? "You are watching" : "You are out. Stay and watch, if you like";
  const rest = { others, note: playing === null ? note : undefined };
  if (!waiting) {
    const whose = view.turn === playing ? "Your" : `${nameOf(table, view.turn)}'s`;
    return { status: `${whose} turn`, ...rest };
  }
  const who = waiting.seats.length > 1 ? "the others" : nameOf(table, waiting.seats[0]);
  return { status: holdOf(table) ?? `Waiting for ${who} ${DOING[waiting.for]}`, ...rest };
}

function holdOf(table: AtTable): string | undefined {
  const holding = holders(table);
  if (!holding.length) return;
  const names = holding.map((at) => (at === table.playing ? "you" : nameOf(table, at)));
  return `The roll is held by ${listed(names)}`;
}

const REMATCH = {
  none: ["The game is over", "Rematch"],
  lobby: ["A rematch is waiting for you", "Join the rematch"],
  live: ["The rematch has begun", "Go to the rematch"],
  over: ["The rematch is over too", "See its results"],
};

function afterGame({ room, info, seat }: AtTable, rematch: Listing["phase"] | null): Prompt {
  const [status, text] = REMATCH[rematch ?? "none"];
  const may = rematch !== null || seat !== null || room.hosting;
  return {
    status,
    main: may ? { text, run: () => room.rematch() } : undefined,
    others: [{ text: "Review", icon: "chart", run: () => navigate(`/replay/${info.code}`) }],
  };
}

function nameOf({ info }: AtTable, seat: number): string {
  return isolated(info.seats[seat].name);
}
