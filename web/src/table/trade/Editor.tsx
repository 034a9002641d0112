import { useFit } from "../../lib/fit";
import { useSteady } from "../../lib/steady";
import { reasonOf, tell } from "../../text/phrase";
import { isolated, t } from "../../text/t";
import { AmountField } from "../../ui/AmountField";
import { Button } from "../../ui/Button";
import { Chip } from "../../ui/Icon";
import { useTable } from "../ui_state";
import { AskTerms, Remark } from "./AskTerms";
import { Deal, type DealSide } from "./DealView";
import { Details } from "./Details";
import { badlyTyped, isEmpty, mortgagedOf, NO_DRAFT, type Side, termsOf } from "./deal";
import { rivalsOf } from "./drafts";
import type { Editing } from "./editing";
import { GoodsPicker } from "./GoodsPicker";
import { useQuote } from "./quotes";

export default function Editor({ editing }: { editing: Editing }) {
  const { source, room, desk, info, view } = useTable();
  const { seat, to, countering, draft, change } = editing;
  const terms = termsOf(draft, view);
  const action = countering
    ? ({ do: "counter", seat, ...terms } as const)
    : ({ do: "offer", seat, to, ...terms } as const);
  const empty = isEmpty(terms.give) && isEmpty(terms.take);
  const { quote, fresh, current } = useQuote(action);
  const option = source.option(action.do);
  // Only a room can keep an offer until it may be made.
  const later = room !== null && !countering && (!option || Boolean(option.refusal));
  const { bot, stand_in, program } = info.seats[to];
  const waitsBeside = source.you.value.days && !(bot || stand_in || program);
  // A bot's terms change the deal, and must be seen before it is sent.
  const settled = useSteady(later ? "later" : "now", draft.answer?.promised && draft.answer.words);

  let refusal = !fresh ? "" : later ? tell(quote?.fault) : reasonOf(quote);
  if (empty) refusal = t("trade.empty");
  if (badlyTyped(draft)) refusal = t("ui.not_an_amount");
  const waiting = source.you.value.orders?.offer;
  let queued = "";
  if (waiting && !waiting.dropped && later) {
    const name = isolated(info.seats[waiting.action.to].name);
    queued = t(waiting.action.to === to ? "trade.queued" : "trade.replaces", { name });
  }

  const send = async () => {
    const mortgaged = [terms.give, terms.take].flatMap((goods) => mortgagedOf(goods, view));
    const sent =
      later && action.do === "offer"
        ? source.move({ type: "queue_offer", action, mortgaged })
        : source.act(action);
    desk.rejection.value = null;
    if (await sent) desk.open(null);
  };
  const sides = (["give", "take"] as const).map((side) => sideOf(editing, side, terms[side]));
  const fitted = useFit<HTMLDivElement>(".trade-frame");
  return (
    <div class="trade-frame">
      <div class="editor" ref={fitted} aria-busy={!fresh}>
        {!countering && <Partners editing={editing} />}
        <GoodsPicker side="give" editing={editing} />
        <GoodsPicker key={to} side="take" editing={editing} />
        <div class="row remarks">
          <Remark
            editing={editing}
            note={refusal || (draft.answer && waiting?.action.to === to ? "" : queued)}
          />
          {info.seats[to].bot && <AskTerms editing={editing} />}
        </div>
        <Deal sides={sides} quote={quote} stale={!current} />
        <div class="row sending">
          <Button small onClick={() => change(NO_DRAFT)}>
            {t("trade.clear")}
          </Button>
          <Details
            sides={sides}
            lift={{ deeds: draft.lift, onChange: (lift) => change({ ...draft, lift }) }}
          />
          <Button
            tone="main"
            class={settled ? "send" : "send settling"}
            refusal={refusal || (settled ? null : t("dock.just_changed"))}
            onClick={send}
          >
            {t(
              countering
                ? "trade.send_counter"
                : later && !waitsBeside
                  ? "trade.send_later"
                  : "trade.send",
            )}
          </Button>
        </div>
      </div>
    </div>
  );
}

function sideOf({ seat, to, draft, change }: Editing, side: Side, goods: DealSide["goods"]) {
  const other = side === "give" ? "take" : "give";
  const added = draft.answer?.added ?? [];
  // Cash goes one way only.
  const type = (cash: string) =>
    change({ ...draft, [side]: { ...draft[side], cash }, [other]: { ...draft[other], cash: "" } });
  return {
    giver: side === "give" ? seat : to,
    goods,
    was: { ...goods, deeds: goods.deeds?.filter((deed) => !added.includes(deed)) },
    field: (
      <AmountField
        label={side === "give" ? t("trade.cash_give") : t("trade.cash_get")}
        typed={draft[side].cash}
        placeholder="0"
        onType={type}
      />
    ),
  };
}

/** A dot marks each partner for whom there is a draft. */
function Partners({ editing: { seat, to } }: { editing: Editing }) {
  const { desk, info, view } = useTable();
  return (
    <fieldset class="partners" aria-label={t("trade.with")}>
      {rivalsOf(seat, view).map((rival) => {
        const { give, take } = termsOf(desk.drafts.offer(seat, rival), view);
        return (
          <Button
            key={rival}
            small
            class={isEmpty(give) && isEmpty(take) ? "" : "drafted"}
            label={t("trade.with_named", { name: info.seats[rival].name })}
            pressed={rival === to}
            onClick={() => desk.drafts.choose(seat, rival)}
          >
            <Chip token={info.seats[rival].token} />
            <bdi class="shortened">{info.seats[rival].name}</bdi>
          </Button>
        );
      })}
    </fieldset>
  );
}
