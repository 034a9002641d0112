import type { ComponentChildren } from "preact";
import { useSpaceBar } from "../lib/keys";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { useKeys } from "./keys";
import type { ReviewedGame } from "./reviewedGame";

const FAST = 4;

/** The scrubber and its buttons, with the tools under them. */
export function Controls({ game, children }: { game: ReviewedGame; children: ComponentChildren }) {
  const { step, playing, speed, frames, last } = game;
  const turn = t("replay.turn_of", {
    turn: game.turn,
    last: frames[last].view.turns,
  });
  const stepBy = (steps: number) => () => game.seek(game.step + steps);
  useSpaceBar(() => game.toggle());
  useKeys({
    ArrowLeft: stepBy(-1),
    ArrowRight: stepBy(1),
    ArrowUp: () => game.skipTurn(-1),
    ArrowDown: () => game.skipTurn(1),
    Home: () => game.seek(0),
    End: () => game.seek(last),
  });
  return (
    <section class="dock" aria-label={t("replay.controls")}>
      <div class="status scrubber">
        <input
          type="range"
          aria-label={t("replay.position")}
          aria-valuetext={t("replay.position_value", {
            turn: game.turn,
            step: step,
          })}
          min={0}
          max={last}
          value={step}
          onInput={(event) => game.seek(event.currentTarget.valueAsNumber)}
        />
        <span>{turn}</span>
      </div>
      <div class="actions transport">
        <Button
          repeats
          icon="back"
          label={t("replay.previous_turn")}
          onClick={() => game.skipTurn(-1)}
        />
        <Button repeats icon="left" label={t("replay.back")} onClick={stepBy(-1)} />
        <Button
          class="main-action"
          tone="main"
          icon={playing.value ? "pause" : "play"}
          onClick={() => game.toggle()}
        >
          {playing.value ? t("replay.pause") : t("replay.play")}
        </Button>
        <Button repeats icon="right" label={t("replay.forward")} onClick={stepBy(1)} />
        <Button
          repeats
          icon="forward"
          label={t("replay.next_turn")}
          onClick={() => game.skipTurn(1)}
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
