import { useEffect, useRef } from "preact/hooks";
import type { Goods } from "../protocol/messages";
import { Told } from "../text/phrase";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Chip } from "../ui/Icon";
import { standingOf } from "./answers";
import { isEmpty, pileOf } from "./deal";
import { useTable } from "./desk";

interface Props {
  seat: number;
  to: number;
  give: Goods;
  take: Goods;
}

/** What would you take? A bot answers in its own words, and its terms fill the draft. */
export function AskTerms({ seat, to, give, take }: Props) {
  const { room, desk, info, view } = useTable();
  const draft = desk.draftOf(seat);
  const answer = draft.value.answer?.to === to ? draft.value.answer : undefined;
  const standing = answer && standingOf(answer, { give, take }, view, room.game.value?.untradable);
  const said = standing === "holds" ? answer : undefined;
  const [gives, takes] = [give, take].map((goods) => !isEmpty({ ...goods, cash: 0 }));

  const line = useRef<HTMLParagraphElement>(null);
  const asked = useRef(false);
  useEffect(() => {
    if (!asked.current) return;
    asked.current = false;
    // The button may have gone, and the deal's deeds may be far down their shelves.
    line.current?.focus();
    for (const deed of [take.deeds, give.deeds, answer?.added].flatMap((deeds) => deeds ?? [])) {
      document.querySelector(`.shelf [data-deed="${deed}"]`)?.scrollIntoView({ block: "nearest" });
    }
  }, [answer]);

  const ask = async () => {
    const before = draft.value;
    const action = { do: "offer", seat, to, give, take } as const;
    const terms = (await room.send({ type: "ask_terms", action }))?.terms;
    // An answer that comes late must not undo an edit.
    if (!terms || draft.value !== before) return;
    const deal = { give: terms.offer?.give ?? {}, take: terms.offer?.take ?? {} };
    asked.current = true;
    draft.value = {
      ...before,
      ...(terms.offer && { give: pileOf(deal.give), take: pileOf(deal.take) }),
      to,
      answer: {
        ...(terms.offer ? deal : { give, take }),
        to,
        words: terms.why_phrase,
        view: room.playback.view.value ?? view,
        promised: terms.offer !== null,
        lastTurn: terms.last_turn,
        added: deal.give.deeds?.filter((deed) => !give.deeds?.includes(deed)),
      },
    };
  };

  if (!info.seats[to].bot) return null;
  return (
    <>
      <p class={`answer ${said ? "said" : ""}`} role="status" tabIndex={-1} ref={line}>
        {said ? (
          <>
            <Chip token={info.seats[to].token} />
            <q>
              <Told phrase={said.words} players={info.seats} />
            </q>
          </>
        ) : (
          answer?.promised && t(standing === "lapsed" ? "terms.lapsed" : "terms.changed")
        )}
      </p>
      {(gives || takes) && !said?.promised && (
        <Button small onClick={ask}>
          {takes ? t("terms.ask_take") : t("terms.ask_pay")}
        </Button>
      )}
    </>
  );
}
