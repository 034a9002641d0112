import { useState } from "preact/hooks";
import { isolated, t } from "../text/t";
import { Button } from "../ui/Button";
import { Chip } from "../ui/Icon";
import { Name } from "../ui/Name";
import { Sheet } from "../ui/Sheet";
import { type AtTable, decisionOf, useTable } from "./ui_state";

/** The seat whose move it is: this device's, if several are waited on. */
export function moverOf(table: AtTable): number {
  const seats = decisionOf(table)?.seats ?? [table.view.turn];
  return seats.find((seat) => seat === table.seat) ?? seats[0];
}

/** More than this many chips would leave the mover's name no room on a phone. */
const MOST_CHIPS = 4;

/** Whose move it is, large and in their colour, for a screen that several people look at. */
export function WhoseMove() {
  const table = useTable();
  const { source, info, view } = table;
  const [choosing, setChoosing] = useState(false);
  const { token, name } = info.seats[moverOf(table)];
  const here = source.device.seated.value.filter(({ seat }) => !view.players[seat ?? 0].out);
  const many = here.length > MOST_CHIPS;
  const choices = here.map(({ member, seat }) => {
    const player = info.seats[seat ?? 0];
    const take = () => {
      source.device.take(member);
      setChoosing(false);
    };
    return (
      <Button
        key={member}
        small={!many}
        tone={many ? "plain" : "quiet"}
        label={t("device.play_as", { name: isolated(player.name) })}
        pressed={seat === table.playing}
        onClick={take}
      >
        {many ? <Name player={player} /> : <Chip token={player.token} />}
      </Button>
    );
  });
  return (
    <div class="mover-row">
      <h2 class="mover" data-token={token}>
        <Chip token={token} />
        <bdi class="shortened">{name}</bdi>
      </h2>
      {many && (
        <Button
          small
          tone="quiet"
          icon="people"
          label={t("device.who")}
          onClick={() => setChoosing(true)}
        />
      )}
      {!many && here.length > 1 && (
        <fieldset class="holders-switch" aria-label={t("device.who")}>
          {choices}
        </fieldset>
      )}
      {many && choosing && (
        <Sheet title={t("device.who")} onClose={() => setChoosing(false)}>
          <div class="holder-choices">{choices}</div>
        </Sheet>
      )}
    </div>
  );
}
