import type { NamedLine } from "../../game/log";
import { signed } from "../../text/money";
import { t } from "../../text/t";
import { cashChange, recapOf } from "./summary";

export function Gain({ cash }: { cash: number }) {
  return cash ? <b class={cash > 0 ? "gain" : "loss"}>{signed(cash)}</b> : null;
}

/** What the others' turns did to this player. Lines for which there is no room are left out. */
export function Recap({ lines, seat }: { lines: NamedLine[]; seat: number }) {
  const facts = recapOf(lines, seat);
  return (
    <section class="recap" aria-label={t("recap.title")}>
      <h2 class="row">
        <span class="grow shortened">{t("recap.title")}</span>
        <Gain cash={cashChange(lines, seat)} />
      </h2>
      <ul>
        {facts.map(({ text, cash = 0 }) => (
          <li key={text} class="row">
            <span class="grow shortened">{text}</span>
            {facts.length > 1 && <Gain cash={cash} />}
          </li>
        ))}
        {!facts.length && <li class="shortened">{t("recap.nothing")}</li>}
      </ul>
    </section>
  );
}
