import { useEffect, useMemo, useReducer } from "preact/hooks";

function useRedrawIn(ms: number | null): void {
  const [, redraw] = useReducer<number, void>((drawn) => drawn + 1, 0);
  useEffect(() => {
    if (ms === null) return;
    const timer = setTimeout(redraw, ms + 1);
    return () => clearTimeout(timer);
  });
}

/** Whether a time of `performance.now()` has passed. Draws again when it does. */
export function usePassed(time: number): boolean {
  const left = time - performance.now();
  useRedrawIn(left > 0 ? left : null);
  return left <= 0;
}

/** Whether `key` has stayed the same for `ms`. */
export function useSettled(key: unknown, ms: number): boolean {
  return usePassed(useMemo(() => performance.now(), [key]) + ms);
}

/** The milliseconds until a time, drawn again as each second goes. */
export function useCountdown(time: number, running: boolean): number {
  const left = Math.max(0, time - performance.now());
  useRedrawIn(running && left > 0 ? left % 1000 : null);
  return left;
}
