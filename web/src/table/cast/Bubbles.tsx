import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Face, ReactionFace } from "../../board/Face";
import { useRoom } from "../../game/socket";
import type { Personality, Reacted } from "../../protocol/messages";
import { t } from "../../text/t";
import { Chip } from "../../ui/Icon";
import type { Cue } from "./cues";
import { placeBubble, type Side } from "./placement";
import "./bubbles.css";

/** A bot's line or a player's reaction. */
export type Said = { seat: number; at: number } & (
  | { personality: Personality; cue: Cue }
  | { reaction: Reacted["reaction"] }
);

const LINE_MS = 4000;
const REACTION_MS = 3000;
/** What a bubble keeps off, and how much each matters. */
const KEPT_CLEAR = {
  ".actions button": Infinity,
  ".bubble, .tile, .slip, .status p": 10,
  ".stage button, .cash": 6,
  ".stage :is(p, h2, b, .dice, .moment-art), .tool": 3,
  ".piece": 1,
};

export default function Bubbles({ said, onEnd }: { said: Said[]; onEnd: (over: Said) => void }) {
  return (
    <>
      {said.map((each) => (
        <Bubble key={`${each.seat} ${each.at}`} said={each} onEnd={onEnd} />
      ))}
    </>
  );
}

function Bubble({ said, onEnd }: { said: Said; onEnd: (over: Said) => void }) {
  const { name, token } = useRoom().info.seats[said.seat];
  const bubble = useRef<HTMLDivElement>(null);
  const spoken = "cue" in said;
  useEffect(() => {
    const timer = setTimeout(onEnd, spoken ? LINE_MS : REACTION_MS, said);
    return () => clearTimeout(timer);
  }, []);
  useLayoutEffect(() => {
    let frame: number;
    // The token may be walking, and the buttons change.
    const follow = () => {
      const head = spoken && document.querySelector(".stage-head");
      if (bubble.current)
        head ? placeOver(bubble.current, head) : placeBeside(bubble.current, said.seat);
      frame = requestAnimationFrame(follow);
    };
    follow();
    return () => cancelAnimationFrame(frame);
  }, []);
  return (
    <div ref={bubble} class={`bubble ${spoken ? "spoken" : "reacted"}`} data-token={token}>
      {spoken ? <Face personality={said.personality} /> : <ReactionFace reaction={said.reaction} />}
      {spoken && <Chip token={token} />}
      <div>
        <bdi class="shortened">{name}</bdi>{" "}
        <p>{spoken ? t(`line.${said.personality}.${said.cue}`) : t(`reaction.${said.reaction}`)}</p>
      </div>
    </div>
  );
}

/** A player who is out has no token, and speaks from their panel. The hand view has neither. */
function speakerOf(seat: number): Element | null {
  return (
    document.querySelector(`.piece[data-seat="${seat}"]`) ??
    document.querySelector(`.player:has([data-purse="${seat}"])`)
  );
}

/** A line is too long to stand by a token, so it takes the bank's place at the top of the stage. */
function placeOver(bubble: HTMLElement, head: Element): void {
  const { left, top, width, height } = head.getBoundingClientRect();
  bubble.style.setProperty("--room", `${width}px`);
  // What does not fit there goes over the road, and not over the dice.
  const [x, y] = [left + (width - bubble.offsetWidth) / 2, top + height - bubble.offsetHeight];
  bubble.classList.remove("pointing");
  bubble.style.opacity = "";
  bubble.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
}

function placeBeside(bubble: HTMLElement, seat: number): void {
  const speaker = speakerOf(seat);
  const anchor = speaker ?? bubble.previousElementSibling ?? document.querySelector(".hand-head");
  if (!anchor) return;
  const from = anchor.getBoundingClientRect();
  const obstacles = Object.entries(KEPT_CLEAR).flatMap(([selector, cost]) =>
    [...document.querySelectorAll(selector)]
      .filter((other) => other !== bubble && other !== speaker)
      .map((other) => ({ box: other.getBoundingClientRect(), cost })),
  );
  const size = { width: bubble.offsetWidth, height: bubble.offsetHeight };
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const at = placeBubble(size, from, screen, obstacles, bubble.dataset.side as Side | undefined);
  // A screen reader still hears one that there is no place for.
  bubble.style.opacity = at ? "" : "0";
  if (!at) return;
  if (bubble.dataset.side !== at.side) bubble.dataset.side = at.side;
  bubble.classList.toggle("pointing", speaker !== null);
  bubble.style.translate = `${Math.round(at.left)}px ${Math.round(at.top)}px`;
  bubble.style.setProperty("--x", `${Math.round(from.left + from.width / 2 - at.left)}px`);
  bubble.style.setProperty("--y", `${Math.round(from.top + from.height / 2 - at.top)}px`);
}
