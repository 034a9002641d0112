import type { ForBid } from "../protocol/messages";
import { money, readAmount } from "../text/money";
import { reasonOf } from "../text/phrase";
import { t } from "../text/t";
import type { AtTable } from "./ui_state";

/** The bid that the button would make: what is typed, or else the least. */
export function bidOf({ source, desk }: AtTable, auction: ForBid) {
  const options = source.you.value.options?.filter((option) => option.do === "bid") ?? [];
  const option = options.find(({ space }) => space === desk.site.value) ?? options.at(0);
  const least = option?.least ?? auction.least;
  const typed = desk.bid.value.trim() ? readAmount(desk.bid.value) : least;
  const amount = typed ?? least;
  let refusal = reasonOf(option);
  if (typed === null) refusal = t("ui.not_an_amount");
  else if (amount < least) refusal = t("auction.least", { amount: money(least) });
  else if (amount > (option?.most ?? amount)) {
    refusal ||= t("auction.most", { amount: money(option?.most ?? 0) });
  } else if (amount % (option?.step ?? 1)) {
    refusal ||= t("refusal.bid_step", { amount: money(option?.step ?? 1) });
  }
  const place = async () => {
    if (await source.act({ do: "bid", amount, space: option?.space ?? undefined })) {
      desk.bid.value = "";
    }
  };
  return { options, option, least, amount, refusal, place, typed: typed !== null };
}
