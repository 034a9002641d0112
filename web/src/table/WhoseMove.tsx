import { isolated, t } from "../text/t";
import { Button } from "../ui/Button";
import { Chip } from "../ui/Icon";
import { type AtTable, decisionOf, useTable } from "./ui_state";

/** The seat whose move it is: this device's, if several are waited on. */
export function moverOf(table: AtTable): number {
  const seats = decisionOf(table)?.seats ?? [table.view.turn];
  return seats.find((seat) => seat === table.seat) ?? seats[0];
}

/** Whose move it is, large and in their colour, for a screen that several people look at. */
export function WhoseMove() {
  const table = useTable();
  const { source, info, view } = table;
  const { token, name } = info.seats[moverOf(table)];
  const here = source.device.seated.value.filter(({ seat }) => !view.players[seat ?? 0].out);
  return (
    <div class="mover-row">
      <h2 class="mover" data-token={token}>
        <Chip token={token} />
        <bdi class="shortened">{name}</bdi>
      </h2>
      {here.length > 1 && (
        <fieldset class="holders-switch" aria-label={t("device.who")}>
          {here.map(({ member, seat }) => (
            <Button
              key={member}
              small
              tone="quiet"
              label={t("device.play_as", { name: isolated(info.seats[seat ?? 0].name) })}
              pressed={seat === table.playing}
              onClick={() => source.device.take(member)}
            >
              <Chip token={info.seats[seat ?? 0].token} />
            </Button>
          ))}
        </fieldset>
      )}
    </div>
  );
}
