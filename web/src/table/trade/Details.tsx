import { useState } from "preact/hooks";
import { DeedName } from "../../board/DeedCard";
import { earningText } from "../../board/rentText";
import { toggled } from "../../lib/lists";
import { INTEREST, LIFT } from "../../protocol/facts";
import { spaceName } from "../../text/board";
import { money } from "../../text/money";
import { t } from "../../text/t";
import { Button } from "../../ui/Button";
import { Segments } from "../../ui/fields";
import { Sheet } from "../../ui/Sheet";
import { useTable } from "../ui_state";
import { type DealSide, Giver } from "./DealView";
import { mortgagedOf } from "./deal";

interface Props {
  sides: DealSide[];
  /** The mortgages to lift, for a player who receives the second side. */
  lift?: { deeds: number[]; onChange: (deeds: number[]) => void };
}

/** Opens every deed of a deal by name, with the choice to keep or lift each mortgage. */
export function Details({ sides, lift }: Props) {
  const { view } = useTable();
  const [open, setOpen] = useState(false);
  const choices = lift ? mortgagedOf(sides[1].goods, view) : [];
  const title = choices.length ? t("trade.keep_or_lift") : t("trade.details");
  return (
    <>
      <Button small onClick={() => setOpen(true)}>
        {title}
      </Button>
      {open && (
        <Sheet title={title} onClose={() => setOpen(false)}>
          <div class="stack details">
            {sides.map(({ giver, goods }) => (
              <div key={giver} class="holders">
                <Giver seat={giver} />
                {goods.deeds?.map((deed) => (
                  <div key={deed} class="row wrap">
                    <span class="grow">
                      <DeedName index={deed} />
                    </span>
                    {lift && choices.includes(deed) ? (
                      <Segments
                        label={t("trade.mortgage_on", { space: spaceName(deed) })}
                        choices={[
                          [false, t("trade.keep", { amount: money(INTEREST[deed]) })],
                          [true, t("trade.lift", { amount: money(LIFT[deed]) })],
                        ]}
                        value={lift.deeds.includes(deed)}
                        onChange={() => lift.onChange(toggled(lift.deeds, deed))}
                      />
                    ) : (
                      <span class="muted">
                        {view.deeds[deed] && earningText(deed, view.deeds[deed], view.rent_percent)}
                      </span>
                    )}
                  </div>
                ))}
                {goods.jail_cards?.map((deck) => (
                  <p key={deck}>{t("trade.jail_card_from", { deck: t(`space.${deck}`) })}</p>
                ))}
                {goods.cash ? <b>{money(goods.cash)}</b> : null}
              </div>
            ))}
          </div>
        </Sheet>
      )}
    </>
  );
}
