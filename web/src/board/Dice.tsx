import { useLayoutEffect, useRef } from "preact/hooks";
import type { Beat } from "../protocol/messages";
import { t } from "../text/t";

/** Which of a 3 by 3 grid's cells have pips, by face. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
const STAR = "M32 12l6 13 14 2-10 10 2 14-12-7-12 7 2-14-10-10 14-2z";

/** A cube with `face` in front. One that has not been thrown shows a star, and so no number. */
export function Die({ face }: { face: number }) {
  // Opposite faces add up to seven.
  const [top, side] = [1, 2, 3].filter((low) => low !== Math.min(face, 7 - face));
  return (
    <span class="die">
      <span class="cube">
        {[face, top, side, 7 - side, 7 - top, 7 - face].map((pips, at) => (
          <svg key={at} viewBox="0 0 64 64" aria-hidden="true">
            {face ? [...PIPS[pips]].map((cell) => pip(Number(cell), pips)) : <path d={STAR} />}
          </svg>
        ))}
      </span>
    </span>
  );
}

function pip(cell: number, pips: number) {
  const [x, y] = [16 + (cell % 3) * 16, 16 + Math.floor(cell / 3) * 16];
  return <circle key={cell} class={pips > 1 ? "" : "ace"} cx={x} cy={y} r={pips > 1 ? 6.3 : 9} />;
}

/** The last throw. It is thrown onto the table while `beat` is a throw. */
export function Dice({ dice, beat }: { dice: [number, number] | null; beat: Beat | null }) {
  const tray = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (beat?.event?.event !== "threw" || !beat.ms) return;
    const timing = { duration: beat.ms * 0.9 };
    [...(tray.current?.children ?? [])].forEach((die, at) => {
      const spin = at ? 1 : -1;
      die.animate(
        [
          { transform: `translate(${spin * 20 - 30}%, 110%) scale(1.6)`, easing: "ease-out" },
          {
            transform: `translate(${spin * 30}%, -45%) scale(1.25)`,
            offset: 0.3,
            easing: "ease-in",
          },
          { transform: `translate(${spin * 20}%, 4%)`, offset: 0.58, easing: "ease-out" },
          { transform: `translate(${spin * 8}%, -16%)`, offset: 0.78, easing: "ease-in" },
          { transform: "none" },
        ],
        timing,
      );
      die.firstElementChild?.animate(
        { rotate: [`1 ${spin * 0.6} 0.3 630deg`, `1 ${spin * 0.6} 0.3 0deg`] },
        { ...timing, easing: "cubic-bezier(0.2, 0.5, 0.4, 1)" },
      );
    });
  }, [beat]);
  return (
    <div
      class={`dice ${beat?.event?.event === "threw" ? "tumbling" : ""}`}
      ref={tray}
      role="img"
      aria-label={
        dice ? t("table.dice_show", { first: dice[0], second: dice[1] }) : t("table.dice")
      }
    >
      {(dice ?? [0, 0]).map((face, at) => (
        <Die key={at} face={face} />
      ))}
    </div>
  );
}
