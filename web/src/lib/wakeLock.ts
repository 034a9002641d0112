/** iOS sends no click for a tap on plain text, hence `touchend`. */
const CHANCES_TO_ASK = ["visibilitychange", "click", "touchend", "keydown"];

/**
 * Keeps the screen on until the returned function is called. Browsers release the lock whenever
 * the page is hidden, and WebKit grants one only just after a tap, so each tap asks again.
 */
export function keepAwake(): () => void {
  // There is no lock over plain HTTP.
  if (!("wakeLock" in navigator)) return () => {};
  const stop = new AbortController();
  let lock: WakeLockSentinel | null = null;
  let asking = false;

  const ask = async () => {
    if (asking || document.hidden || (lock && !lock.released)) return;
    asking = true;
    lock = await navigator.wakeLock.request("screen").catch(() => null);
    asking = false;
    if (stop.signal.aborted) lock?.release();
  };
  for (const type of CHANCES_TO_ASK) {
    document.addEventListener(type, ask, { capture: true, passive: true, signal: stop.signal });
  }
  ask();
  return () => {
    stop.abort();
    lock?.release();
  };
}
