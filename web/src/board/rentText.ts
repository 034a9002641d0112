import { PAR, SPACES, UTILITY_FACTORS } from "../protocol/facts";
import type { DeedView } from "../protocol/messages";
import { language } from "../text/language";
import { money, shortMoney, shortNumber } from "../text/money";
import { t } from "../text/t";

// `percent` is a view's `rent_percent`, which it has only once rents have risen.

/** For the rents on a deed's card, of which the server sends only the one now due. */
export function inflated(printed: number, percent = PAR): number {
  return Math.floor((printed * percent) / PAR);
}

/** A utility's `rent` is rounded down, but the roll is multiplied by the exact factor. */
function factorOf(rent: number, percent = PAR): number {
  const printed = UTILITY_FACTORS.find((factor) => inflated(factor, percent) === rent);
  return printed ? (printed * percent) / PAR : rent;
}

function isFactor(index: number, rent: number): boolean {
  return SPACES[index].type === "utility" && rent > 0;
}

export function rentText(index: number, rent: number, percent?: number): string {
  if (!isFactor(index, rent)) return money(rent);
  const factor = factorOf(rent, percent).toLocaleString(language.value.locale);
  return t("deed.times_roll", { factor });
}

/** In five characters or so, to fit a phone's tile. */
export function shortRent(index: number, rent: number, percent?: number): string {
  return isFactor(index, rent) ? `${shortNumber(factorOf(rent, percent))}×` : shortMoney(rent);
}

export function earningText(
  index: number,
  { mortgaged, rent }: DeedView,
  percent?: number,
): string {
  if (mortgaged) return t("deed.mortgaged");
  return t("deed.rent_of", { rent: rentText(index, rent, percent) });
}
