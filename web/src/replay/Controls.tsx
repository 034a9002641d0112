import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useSpaceBar } from "../lib/keys";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import type { Projector } from "./projector";

const FAST = 4;

/** The scrubber and its buttons, with the tools under them. */
export function Controls({
  projector,
  children,
}: {
  projector: Projector;
  children: ComponentChildren;
}) {
  const { step, playing, speed, frames, last } = projector;
  const turn = t("replay.turn_of", {
    turn: frames[step.value].view.turns,
    last: frames[last].view.turns,
  });
  const stepBy = (steps: number) => () => projector.seek(step.value + steps);
  useSpaceBar(() => projector.toggle());
  useEffect(() => {
    const keys: Record<string, () => void> = {
      ArrowLeft: stepBy(-1),
      ArrowRight: stepBy(1),
      ArrowUp: () => projector.skipTurn(-1),
      ArrowDown: () => projector.skipTurn(1),
      Home: () => projector.seek(0),
      End: () => projector.seek(last),
    };
    const onKey = (event: KeyboardEvent) => {
      const taken = (event.target as Element).closest("input, select, dialog, .scroller");
      if (taken || event.altKey || event.ctrlKey || event.metaKey || !(event.key in keys)) return;
      event.preventDefault();
      keys[event.key]();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [projector]);
  return (
    <section class="dock" aria-label={t("replay.controls")}>
      <div class="status scrubber">
        <input
          type="range"
          aria-label={t("replay.position")}
          aria-valuetext={t("replay.position_value", {
            turn: frames[step.value].view.turns,
            step: step.value,
          })}
          min={0}
          max={last}
          value={step.value}
          onInput={(event) => projector.seek(event.currentTarget.valueAsNumber)}
        />
        <span>{turn}</span>
      </div>
      <div class="actions transport">
        <Button
          repeats
          icon="back"
          label={t("replay.previous_turn")}
          onClick={() => projector.skipTurn(-1)}
        />
        <Button repeats icon="left" label={t("replay.back")} onClick={stepBy(-1)} />
        <Button
          class="main-action"
          tone="main"
          icon={playing.value ? "pause" : "play"}
          onClick={() => projector.toggle()}
        >
          {playing.value ? t("replay.pause") : t("replay.play")}
        </Button>
        <Button repeats icon="right" label={t("replay.forward")} onClick={stepBy(1)} />
        <Button
          repeats
          icon="forward"
          label={t("replay.next_turn")}
          onClick={() => projector.skipTurn(1)}
        />
        <Button
          label={t("replay.speed", { factor: FAST })}
          pressed={speed.value === FAST}
          onClick={() => {
            speed.value = speed.value === FAST ? 1 : FAST;
          }}
        >
          {FAST}×
        </Button>
      </div>
      <div class="tools">{children}</div>
    </section>
  );
}
