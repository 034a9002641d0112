import { DeedName } from "../board/DeedCard";
import { DECK_NAMES } from "../board/DrawnCard";
import { deedsOf, setOf } from "../board/spaces";
import { toggled } from "../lib/lists";
import { SETS } from "../protocol/facts";
import type { Goods } from "../protocol/messages";
import { inCurrency, money } from "../text/money";
import { AmountField, NOT_AN_AMOUNT } from "../ui/AmountField";
import { Button } from "../ui/Button";
import { Chip, Icon } from "../ui/Icon";
import { Scroller } from "../ui/Scroller";
import { badlyTyped, type Draft, isEmpty, NO_DRAFT, NO_PILE, termsOf } from "./deal";
import { type AtTable, useTable } from "./desk";
import { Giver } from "./OpenOffer";
import { KeepOrLift, Outcome, useQuote } from "./quotes";

function rivalsOf({ view, seat }: AtTable): number[] {
  return view.players.flatMap(({ out }, at) => (out || at === seat ? [] : [at]));
}

export function partnerOf(table: AtTable): number {
  const { to } = table.desk.draft.value;
  const rivals = rivalsOf(table);
  return to !== null && rivals.includes(to) ? to : rivals[0];
}

export function TradeEditor({ seat }: { seat: number }) {
  const table = useTable();
  const { room, desk, info, view } = table;
  const draft = desk.draft.value;
  const to = partnerOf(table);
  const countering = room.option("counter") !== undefined;
  const terms = termsOf(draft, view, seat, to);
  const move = countering
    ? ({ do: "counter", ...terms } as const)
    : ({ do: "offer", to, ...terms } as const);
  const empty = isEmpty(terms.give) && isEmpty(terms.take);
  const { quote, fresh } = useQuote({ ...move, seat });
  const change = (part: Partial<Draft>) => {
    desk.draft.value = { ...draft, to, ...part };
  };

  let refusal = fresh ? quote?.refusal : null;
  if (!countering && !room.option("offer")) refusal = "You can send it when it is your move.";
  if (empty) refusal = "Pick what each side gives.";
  if (badlyTyped(draft)) refusal = NOT_AN_AMOUNT;
  const send = async () => {
    change({});
    if (await room.act(move)) desk.open(null);
  };
  return (
    <div class="editor">
      {!countering && (
        <fieldset class="partners" aria-label="Trade with">
          {rivalsOf(table).map((rival) => (
            <Button
              key={rival}
              small
              label={`Trade with ${info.seats[rival].name}`}
              pressed={rival === to}
              onClick={() => rival === to || change({ to: rival, take: NO_PILE })}
            >
              <Chip token={info.seats[rival].token} />
              <bdi class="shortened">{info.seats[rival].name}</bdi>
            </Button>
          ))}
        </fieldset>
      )}
      <div class="sides">
        {(["give", "take"] as const).map((side) => {
          const giver = side === "give" ? seat : to;
          const other = side === "give" ? "take" : "give";
          return (
            <div class="side" key={side}>
              <Giver seat={giver} />
              <Shelf side={side} giver={giver} goods={terms[side]} change={change} />
              <AmountField
                label={side === "give" ? "Cash you give" : "Cash you get"}
                typed={draft[side].cash}
                placeholder="0"
                // Cash goes one way only.
                onType={(cash) =>
                  change({
                    [side]: { ...draft[side], cash },
                    [other]: { ...draft[other], cash: "" },
                  })
                }
              />
              <Outcome quote={quote} seat={giver} />
            </div>
          );
        })}
      </div>
      <div class="row">
        <small class="grow muted" role="status">
          {inCurrency(refusal ?? "")}
        </small>
        {!empty && (
          <Button small tone="quiet" onClick={() => change({ ...NO_DRAFT, to })}>
            Clear
          </Button>
        )}
        <Button tone="main" refusal={refusal} onClick={send}>
          {countering ? "Counter with this" : "Send offer"}
        </Button>
      </div>
    </div>
  );
}

interface ShelfProps {
  side: "give" | "take";
  giver: number;
  goods: Required<Goods>;
  change: (part: Partial<Draft>) => void;
}

/** All that one side could put in. */
function Shelf({ side, giver, goods, change }: ShelfProps) {
  const { desk, view } = useTable();
  const draft = desk.draft.value;
  const pile = draft[side];
  const { cash, jail_cards } = view.players[giver];
  const built = (deed: number) => SETS[setOf(deed)].some((other) => view.deeds[other]?.level);
  const deeds = deedsOf(view, giver).sort((a, b) => Number(built(a)) - Number(built(b)));
  return (
    <Scroller class="shelf" label={side === "give" ? "What you have" : "What they have"}>
      {deeds.map((deed) => {
        const { mortgaged } = view.deeds[deed];
        const chosen = goods.deeds.includes(deed);
        return (
          <div key={deed}>
            <Button
              small
              pressed={chosen}
              refusal={built(deed) && !chosen ? "A set with buildings cannot be traded." : null}
              onClick={() => change({ [side]: { ...pile, deeds: toggled(pile.deeds, deed) } })}
            >
              <DeedName index={deed} />
              {mortgaged && <small>mortgaged</small>}
              {chosen && <Icon name="check" />}
            </Button>
            {chosen && mortgaged && side === "take" && (
              <KeepOrLift deed={deed} lift={draft.lift} onChange={(lift) => change({ lift })} />
            )}
          </div>
        );
      })}
      {jail_cards.map((deck) => (
        <Button
          key={deck}
          small
          label={`Jail card from ${DECK_NAMES[deck]}`}
          pressed={goods.jail_cards.includes(deck)}
          onClick={() => change({ [side]: { ...pile, cards: toggled(pile.cards, deck) } })}
        >
          <span>
            <Icon name="key" /> Jail card
          </span>
          {goods.jail_cards.includes(deck) && <Icon name="check" />}
        </Button>
      ))}
      <small class="muted">
        {deeds.length ? "" : "No deeds. "}
        {money(cash)} in cash.
      </small>
    </Scroller>
  );
}
