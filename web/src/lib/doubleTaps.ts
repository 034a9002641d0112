const DOUBLE_MS = 450;
const NEAR_PX = 24;

let lastInput = 0;

/** When the player last pressed or typed anything, by `performance.now()`. */
export const lastInputAt = () => lastInput;

/**
 * Drops the second half of a double tap, click or key press, which would land on whatever the first
 * has brought up. Only a control with `data-repeats` takes both.
 */
export function ignoreDoubleTaps(): void {
  let last = { time: Number.NEGATIVE_INFINITY, x: 0, y: 0, control: null as Element | null };
  let pointer = "";

  const judge = (event: Event, x: number, y: number, mayBeSecond: boolean) => {
    const control = (event.target as Element).closest("[data-repeats]");
    const soon = event.timeStamp - last.time < DOUBLE_MS;
    const near = Math.hypot(x - last.x, y - last.y) < NEAR_PX;
    if (mayBeSecond && soon && near && !(control && control === last.control)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { time: event.timeStamp, x, y, control };
    }
  };
  const onPointerDown = (event: PointerEvent) => {
    pointer = event.pointerType;
  };
  const onClick = (event: MouseEvent) => {
    // A click from a key, a label or a script has no pointer of its own.
    if (!pointer) return;
    // Only a mouse's clicks are counted by every browser.
    judge(event, event.clientX, event.clientY, pointer !== "mouse" || event.detail > 1);
    pointer = "";
  };
  const forget = () => {
    last.time = Number.NEGATIVE_INFINITY;
  };
  const onKey = (event: KeyboardEvent) => {
    const target = event.target as Element;
    pointer = "";
    if (event.key !== " " && event.key !== "Enter") forget();
    else if (event.key === " " && target.closest("input, textarea")) return;
    else if (event.repeat && !target.closest("textarea, [data-repeats]")) event.preventDefault();
    else if (!target.closest("textarea")) judge(event, -NEAR_PX, -NEAR_PX, true);
  };
  const note = () => {
    lastInput = performance.now();
  };
  for (const kind of ["click", "input"]) addEventListener(kind, note, true);
  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
  // Pasted or dictated text comes with no key.
  addEventListener("beforeinput", forget, true);
}
