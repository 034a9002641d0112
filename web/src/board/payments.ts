import { INCOME_TAX, SPACES } from "../protocol/facts";
import type { Settings } from "../protocol/messages";
import { money } from "../text/money";

export function salary({ go_salary, pay_on_go, double_go }: Settings): string {
  const stop = !pay_on_go ? "nothing" : double_go ? money(2 * go_salary) : "the same";
  return `Passing GO pays a salary of ${money(go_salary)}. Stopping exactly on it pays ${stop}.`;
}

export function incomeTax({ income_tax }: Settings): string {
  const flat = SPACES.find((space) => space.index === INCOME_TAX)?.amount ?? 0;
  return income_tax === "percent" ? "10% of your assets" : money(flat);
}
