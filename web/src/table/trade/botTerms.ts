import { setOf } from "../../board/spaces";
import { INTEREST } from "../../protocol/facts";
import type { Goods, View } from "../../protocol/messages";
import type { Answer } from "./deal";

type Deal = Pick<Answer, "give" | "take">;

/** Whether a bot's words still go for the deal now drafted. `built` deeds cannot be traded. */
export function standingOf(answer: Answer, deal: Deal, view: View, built: number[] = []) {
  if (hasLapsed(answer, view, built)) return "lapsed";
  // A refusal stays on show while only the cash is edited.
  const spell = ({ deeds = [], jail_cards = [], cash = 0 }: Goods) =>
    String([...deeds, ...jail_cards].sort()) + (answer.promised ? ` ${cash}` : "");
  const same = spell(deal.give) === spell(answer.give) && spell(deal.take) === spell(answer.take);
  return same ? "holds" : "changed";
}

const onSale = ({ waiting }: View) => (waiting?.for === "buy" ? waiting.space : 0);

/** Mirrors the bot's own test of its promise. It also lapses if the bot can no longer pay or deliver. */
function hasLapsed(answer: Answer, view: View, built: number[]): boolean {
  const { give, take, view: then } = answer;
  const deeds = [...(give.deeds ?? []), ...(take.deeds ?? [])];
  const spell = (at: View) =>
    Object.entries(at.deeds)
      .map(([deed, { owner, mortgaged }]) => [deed, owner, mortgaged && deeds.includes(+deed)])
      .join();
  if (view.turns > answer.lastTurn || spell(view) !== spell(then)) return true;
  const sale = onSale(view);
  if (sale && sale !== onSale(then) && deeds.some((deed) => setOf(deed) === setOf(sale))) {
    return true;
  }
  if (!answer.promised) return false;
  const bot = view.players[answer.to];
  let left = bot.cash + (give.cash ?? 0) - (take.cash ?? 0);
  for (const deed of give.deeds ?? []) left -= view.deeds[deed]?.mortgaged ? INTEREST[deed] : 0;
  return (
    left < 0 ||
    deeds.some((deed) => built.includes(deed)) ||
    (take.jail_cards ?? []).some((deck) => !bot.jail_cards.includes(deck))
  );
}
