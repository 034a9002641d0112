import { useRef } from "preact/hooks";
import { Told } from "../../text/phrase";
import { t } from "../../text/t";
import { Button } from "../../ui/Button";
import { useTable } from "../ui_state";
import { standingOf } from "./botTerms";
import { isEmpty, pileOf, termsOf } from "./deal";
import type { Editing } from "./editing";

/** The line above the deal: why it cannot be sent, or else what a bot has said of it. */
export function Remark({ editing, note }: { editing: Editing; note: string }) {
  const { source, info, view } = useTable();
  const { answer } = editing.draft;
  const terms = termsOf(editing.draft, view);
  const standing = answer && standingOf(answer, terms, view, source.game.value?.untradable);
  const said = standing === "holds" && !note && answer;
  const stale = answer?.promised && t(standing === "lapsed" ? "terms.lapsed" : "terms.changed");
  return (
    <p class={`answer ${said ? "said" : ""}`} role="status">
      {said ? (
        <q>
          <Told phrase={said.words} players={info.seats} />
        </q>
      ) : (
        note || stale
      )}
    </p>
  );
}

/** What would you take? A bot answers in its own words, and its terms fill the draft. */
export function AskTerms({ editing }: { editing: Editing }) {
  const { source, view } = useTable();
  const { seat, to, draft } = editing;
  const { give, take } = termsOf(draft, view);
  const [gives, takes] = [give, take].map((goods) => !isEmpty({ ...goods, cash: 0 }));
  const latest = useRef(editing);
  latest.current = editing;

  const ask = async () => {
    const action = { do: "offer", seat, to, give, take } as const;
    const terms = (await source.send({ type: "ask_terms", action }))?.terms;
    // An answer that comes late must not undo an edit.
    const now = latest.current;
    if (!terms || JSON.stringify([now.to, now.draft]) !== JSON.stringify([to, draft])) return;
    const deal = { give: terms.offer?.give ?? {}, take: terms.offer?.take ?? {} };
    now.change({
      ...draft,
      ...(terms.offer && { give: pileOf(deal.give), take: pileOf(deal.take) }),
      answer: {
        ...(terms.offer ? deal : { give, take }),
        to,
        words: terms.why_phrase,
        view: source.playback.view.value ?? view,
        promised: terms.offer !== null,
        lastTurn: terms.last_turn,
        added: deal.give.deeds?.filter((deed) => !give.deeds.includes(deed)),
      },
    });
  };
  return (
    <Button small class="ask" refusal={gives || takes ? null : t("trade.empty")} onClick={ask}>
      {gives && !takes ? t("terms.ask_pay") : t("terms.ask_take")}
    </Button>
  );
}
