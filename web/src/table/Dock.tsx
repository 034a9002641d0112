import { useMemo, useRef } from "preact/hooks";
import { useSpaceBar } from "../lib/keys";
import { useSettled } from "../lib/time";
import { useRematchPhase } from "../room/rematch";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Clock, holders } from "./Clock";
import { decisionOf, isMyMove, useTable } from "./desk";
import { Mover, moverOf } from "./Mover";
import { type Control, promptOf } from "./prompts";
import { Tools } from "./Tools";

const DOUBLE_CLICK_MS = 450;

/** Whose move it is, and what this player can do about it. */
export function Dock() {
  const table = useTable();
  const { status, note, main, others } = promptOf(table, useRematchPhase(table.info.rematch));
  const settled = useSettled(main?.guard?.key, main?.guard?.ms ?? 0);
  const appeared = useMemo(() => performance.now(), [main?.text]);
  const mine = isMyMove(table);
  const { room, info } = table;
  const clocked = decisionOf(table) && moverOf(table);
  const showsMover = (room.device.shared.value || room.screen) && info.phase === "live";
  const dock = useRef<HTMLElement>(null);
  useSpaceBar(() => dock.current?.querySelector<HTMLElement>(".main-action")?.click());

  // The second half of a double click must not land on the next decision's button.
  const press = (control: Control) => (event: MouseEvent) =>
    (event.detail > 1 && performance.now() - appeared < DOUBLE_CLICK_MS) || control.run();
  return (
    <section
      class={`dock ${mine ? "mine" : ""} ${showsMover ? "with-mover" : ""}`}
      aria-label={t("dock.title")}
      ref={dock}
    >
      {showsMover && <Mover />}
      <div class="status">
        <p role="status" aria-live={mine ? "polite" : "off"}>
          {status}
        </p>
        {holders(table).length ? (
          <Clock />
        ) : (
          typeof clocked === "number" && <Clock seat={clocked} />
        )}
      </div>
      <div class="actions">
        {note && <p class="note">{note}</p>}
        {others?.map(
          (other) =>
            other && (
              <Button
                key={other.text}
                icon={other.icon}
                token={other.token}
                refusal={other.refusal}
                onClick={press(other)}
              >
                {other.text}
              </Button>
            ),
        )}
        {main && (
          <Button
            key="main"
            class={`main-action ${main.urgent ? "urgent" : ""}`}
            tone={main.tone ?? "main"}
            icon={main.icon}
            token={main.token}
            refusal={main.refusal || (settled ? null : t("dock.just_changed"))}
            onClick={press(main)}
          >
            {main.text}
          </Button>
        )}
      </div>
      {(room.isMember || !room.screen) && <Tools />}
    </section>
  );
}
