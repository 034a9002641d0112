import { useRef } from "preact/hooks";
import { useSpaceBar } from "../lib/keys";
import { useSteady } from "../lib/steady";
import { useRematchPhase } from "../room/rematch";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Clock, holders, isAsking } from "./Clock";
import { type Control, promptOf } from "./prompts";
import { Tools } from "./Tools";
import { decisionOf, isMyMove, useTable } from "./ui_state";
import { moverOf, WhoseMove } from "./WhoseMove";

/** Whose move it is, and what this player can do about it. */
export function Dock() {
  const table = useTable();
  const {
    status,
    note,
    main,
    others = [],
    mustRead,
  } = promptOf(table, useRematchPhase(table.info.rematch ?? null));
  const controls = [...others, main].filter((control) => !!control);
  const pressable = controls.some(({ refusal }) => !refusal);
  const steady = useSteady(
    pressable ? controls.map(({ id, text }) => id ?? text).join() : "",
    mustRead,
  );
  const mine = isMyMove(table);
  const { source, room, info } = table;
  const clocked = decisionOf(table) && moverOf(table);
  const showsMover = (source.device.shared.value || room?.screen) && info.phase === "live";
  const dock = useRef<HTMLElement>(null);
  useSpaceBar(() => dock.current?.querySelector<HTMLElement>(".main-action")?.click());

  const waits = (control: Control) => !control.refusal && (!steady || control.pending);
  const refusalOf = (control: Control) =>
    waits(control) ? t("dock.just_changed") : control.refusal;
  const look = (control: Control) => `${control.verb ?? ""} ${waits(control) ? "settling" : ""}`;
  return (
    <section
      class={`dock ${mine ? "mine" : ""} ${showsMover ? "with-mover" : ""}`}
      aria-label={t("dock.title")}
      ref={dock}
      tabIndex={-1}
      data-focus-home
    >
      {showsMover && <WhoseMove />}
      <div class="status">
        {table.desk.guide.value ?? (
          <p role="status" aria-live={mine ? "polite" : "off"}>
            {status}
          </p>
        )}
        {holders(table).length || isAsking(table) ? (
          <Clock />
        ) : (
          typeof clocked === "number" && <Clock seat={clocked} />
        )}
      </div>
      <div class="actions">
        {note && <p class="note">{note}</p>}
        {others.map(
          (other) =>
            other && (
              <Button
                key={other.text}
                icon={other.icon}
                token={other.token}
                class={look(other)}
                refusal={refusalOf(other)}
                onClick={other.run}
              >
                {other.text}
              </Button>
            ),
        )}
        {main && (
          <Button
            key="main"
            class={`main-action ${main.urgent ? "urgent" : ""} ${look(main)}`}
            tone={main.tone ?? "main"}
            icon={main.icon}
            token={main.token}
            refusal={refusalOf(main)}
            onClick={main.run}
          >
            {main.text}
          </Button>
        )}
      </div>
      {(room?.isMember || !room?.screen) && <Tools />}
    </section>
  );
}
