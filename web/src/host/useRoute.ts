import { useEffect, useRef, useState } from "preact/hooks";
import { askHost } from "./requests";

/**
 * A route's answer, kept fresh, and the way to ask again now. It stops asking at the first failure,
 * since whatever answers on that port next may be another program, which should not get the key.
 */
export function useRoute<T>(path: string, everyMs = 5000): [T | Error | null, () => Promise<void>] {
  const [answer, setAnswer] = useState<T | Error | null>(null);
  const latest = useRef<Promise<unknown> | null>(null);
  const load = async () => {
    const asking = askHost<T>("GET", path).catch((error: Error) => error);
    latest.current = asking;
    const got = await asking;
    if (latest.current !== asking) return;
    latest.current = null;
    setAnswer(got);
  };
  useEffect(() => void load(), [path]);
  useEffect(() => {
    if (!answer || answer instanceof Error) return;
    const timer = setInterval(() => document.hidden || latest.current || load(), everyMs);
    return () => clearInterval(timer);
  }, [answer, path]);
  return [answer, load];
}
