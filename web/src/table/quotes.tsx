import { useEffect, useState } from "preact/hooks";
import { setLabel } from "../board/spaces";
import { toggled } from "../lib/lists";
import { INTEREST, LIFT } from "../protocol/facts";
import type { AskQuote, Quote } from "../protocol/messages";
import { spaceName } from "../text/board";
import { money } from "../text/money";
import { listed, t, tx } from "../text/t";
import { Segments } from "../ui/fields";
import { useTable } from "./desk";

/** Typing must stay well under the limit on messages. */
const QUIET_MS = 120;

/** The server's quote for a deal. `fresh` is false while the quote is for earlier terms. */
export function useQuote(action: AskQuote["action"] | null) {
  const { room } = useTable();
  const asked = action && `${room.step} ${JSON.stringify(action)}`;
  const [heard, setHeard] = useState<{ asked: string; quote: Quote } | null>(null);
  useEffect(() => {
    if (!action || !asked) return;
    const timer = setTimeout(async () => {
      const answer = await room.ask({ type: "ask_quote", action });
      const quote =
        answer.type === "done"
          ? answer.quote
          : { sides: [], refusal: answer.reason, phrase: answer.phrase ?? null };
      if (quote) setHeard({ asked, quote });
    }, QUIET_MS);
    return () => clearTimeout(timer);
  }, [asked]);
  return { quote: action ? heard?.quote : undefined, fresh: heard?.asked === asked };
}

/** What a side's deeds do for the other, and the cash that it is left with. */
export function Outcome({ quote, seat }: { quote?: Quote; seat: number }) {
  const table = useTable();
  const side = quote?.sides.find((one) => one.seat === seat);
  const other = quote?.sides.find((one) => one.seat !== seat);
  if (!side || !other) return <div class="outcome" />;
  const sets = listed(other.completes.map(setLabel));
  return (
    <div class="outcome">
      {other.completes.length > 0 && (
        <p class="completes">
          {other.seat === table.seat
            ? t("trade.completes_yours", { sets })
            : tx("trade.completes", { sets, name: <bdi>{table.info.seats[other.seat].name}</bdi> })}
        </p>
      )}
      <p>
        {tx("trade.cash_after", {
          amount: <b class={side.cash_after < 0 ? "loss" : ""}>{money(side.cash_after)}</b>,
        })}
        {side.fees > 0 && (
          <>
            {" "}
            <span class="muted">{t("trade.fees", { amount: money(side.fees) })}</span>
          </>
        )}
      </p>
    </div>
  );
}

interface LiftProps {
  deed: number;
  lift: number[];
  onChange: (lift: number[]) => void;
}

/** A mortgaged deed's new owner pays the interest and keeps the mortgage, or lifts it. */
export function KeepOrLift({ deed, lift, onChange }: LiftProps) {
  return (
    <Segments
      label={t("trade.mortgage_on", { space: spaceName(deed) })}
      choices={[
        [false, t("trade.keep", { amount: money(INTEREST[deed]) })],
        [true, t("trade.lift", { amount: money(LIFT[deed]) })],
      ]}
      value={lift.includes(deed)}
      onChange={() => onChange(toggled(lift, deed))}
    />
  );
}
