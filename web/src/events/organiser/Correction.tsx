import { useState } from "preact/hooks";
import type { EventSeat, EventTable } from "../../protocol/messages";
import { readAmount } from "../../text/money";
import { t } from "../../text/t";
import { AmountField } from "../../ui/AmountField";
import { Button } from "../../ui/Button";
import { Select } from "../../ui/fields";
import { Name } from "../../ui/Name";
import { useEvent } from "../Following";
import { nameOf } from "../words";

const FATES = ["still_in", "went_out", "absent"] as const;

function entryOf({ assets, out, came }: EventSeat) {
  const fate: (typeof FATES)[number] = !came ? "absent" : out ? "went_out" : "still_in";
  return { typed: String(assets ?? 0), fate };
}

interface Props {
  table: EventTable;
  route: string;
  onDone: () => void;
}

/** The organiser says how the game should have ended. The server works out places and points. */
export function Correction({ table, route, onDone }: Props) {
  const { change } = useEvent();
  const [entries, setEntries] = useState(() => table.seats.map(entryOf));
  const edit = (at: number, edited: Partial<(typeof entries)[number]>) =>
    setEntries(entries.map((entry, seat) => (seat === at ? { ...entry, ...edited } : entry)));
  const seats = entries.map(({ typed, fate }, at) => ({
    assets: fate === "went_out" ? 0 : readAmount(typed),
    // The bot of someone who never came may have gone out too.
    out: fate === "went_out" || (fate === "absent" && table.seats[at].out),
    came: fate !== "absent",
  }));
  const send = async (method: string, body?: object) =>
    (await change(method, route, body)) && onDone();
  return (
    <div class="stack">
      <p class="muted">{t("tournament.correct_text")}</p>
      {table.seats.map((seat, at) => (
        <fieldset key={seat.player} class="correction" aria-label={nameOf(seat)}>
          <Name player={{ ...seat, name: nameOf(seat) }} />
          <Select
            label={t("results.title")}
            choices={FATES.map((fate) => [fate, t(`tournament.${fate}`)])}
            value={entries[at].fate}
            onChange={(fate) => edit(at, { fate })}
          />
          {entries[at].fate === "still_in" && (
            <AmountField
              label={t("tournament.assets")}
              typed={entries[at].typed}
              onType={(typed) => edit(at, { typed })}
            />
          )}
        </fieldset>
      ))}
      <div class="row wrap">
        <Button class="grow" onClick={onDone}>
          {t("ui.cancel")}
        </Button>
        <Button
          class="grow"
          tone="main"
          refusal={seats.some(({ assets }) => assets === null) ? t("ui.not_an_amount") : null}
          onClick={() => send("PUT", { seats })}
        >
          {t("tournament.save")}
        </Button>
      </div>
      {table.corrected && (
        <Button tone="quiet" onClick={() => send("DELETE")}>
          {t("tournament.as_played")}
        </Button>
      )}
    </div>
  );
}
