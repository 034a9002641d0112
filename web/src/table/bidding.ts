import type { ForBid } from "../protocol/messages";
import { spaceName } from "../text/board";
import { money, readAmount } from "../text/money";
import { NOT_AN_AMOUNT } from "../ui/AmountField";
import type { AtTable } from "./desk";

export function lotName(lot: ForBid["lot"]): string {
  return typeof lot === "number" ? spaceName(lot) : `the last ${lot}`;
}

/** The bid that the button would make: what is typed, or else the least. */
export function bidOf({ room, desk }: AtTable, auction: ForBid) {
  const options = room.you.value.options?.filter((option) => option.do === "bid") ?? [];
  const option = options.find(({ space }) => space === desk.site.value) ?? options.at(0);
  const least = option?.least ?? auction.least;
  const typed = desk.bid.value.trim() ? readAmount(desk.bid.value) : least;
  const amount = typed ?? least;
  let refusal = option?.refusal;
  if (typed === null) refusal = NOT_AN_AMOUNT;
  else if (amount < least) refusal = `The least bid is ${money(least)}.`;
  else if (amount > (option?.most ?? amount)) {
    refusal ??= `You can bid at most ${money(option?.most ?? 0)}.`;
  }
  const place = async () => {
    if (await room.act({ do: "bid", amount, space: option?.space ?? undefined })) {
      desk.bid.value = "";
    }
  };
  return { options, option, least, amount, refusal, place, typed: typed !== null };
}
