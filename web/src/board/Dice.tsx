import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Beat } from "../protocol/messages";
import { t } from "../text/t";

/** Which of a 3 by 3 grid's cells have pips, by face. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
const TUMBLES = 5;

export function Die({ face }: { face: number }) {
  return (
    <svg class="die" viewBox="0 0 64 68" aria-hidden="true">
      <rect class="die-side" y="6" width="64" height="62" rx="14" />
      <rect width="64" height="62" rx="14" />
      {[...PIPS[face]].map(Number).map((cell) => (
        <circle
          key={cell}
          class={face === 1 ? "ace" : ""}
          cx={16 + (cell % 3) * 16}
          cy={15 + Math.floor(cell / 3) * 16}
          r={face === 1 ? 8 : 6}
        />
      ))}
    </svg>
  );
}

/** The last throw. It tumbles in while `beat` is a throw. */
export function Dice({ dice, beat }: { dice: [number, number] | null; beat: Beat | null }) {
  const tray = useRef<HTMLDivElement>(null);
  const [tumblesLeft, setTumblesLeft] = useState(0);
  useLayoutEffect(() => {
    if (beat?.event?.event !== "threw" || !beat.ms) return;
    const duration = beat.ms * 0.7;
    [...(tray.current?.children ?? [])].forEach((die, at) => {
      const spin = at ? 1 : -1;
      die.animate(
        [
          { transform: `translate(${spin * 40}%, -80%) rotate(${spin * 400}deg) scale(1.2)` },
          { transform: `translate(${spin * 25}%, 8%) rotate(${spin * 130}deg)`, offset: 0.5 },
          { transform: `translate(${spin * 8}%, -16%) rotate(${spin * 40}deg)`, offset: 0.72 },
          { transform: "none" },
        ],
        { duration, easing: "ease-out" },
      );
    });
    setTumblesLeft(TUMBLES);
    const timer = setInterval(
      () => setTumblesLeft((left) => Math.max(0, left - 1)),
      duration / (TUMBLES + 1),
    );
    return () => {
      clearInterval(timer);
      setTumblesLeft(0);
    };
  }, [beat]);
  const faces = dice ?? [5, 2];
  return (
    <div
      class="dice"
      ref={tray}
      role="img"
      aria-label={
        dice ? t("table.dice_show", { first: dice[0], second: dice[1] }) : t("table.dice")
      }
    >
      {faces.map((face, at) => (
        <span key={at}>
          <Die face={((face - 1 + tumblesLeft * (at ? 5 : 1)) % 6) + 1} />
        </span>
      ))}
    </div>
  );
}
