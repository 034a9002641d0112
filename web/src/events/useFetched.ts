import { useEffect, useState } from "preact/hooks";
import { ask } from "../api/http";

/** A route's answer, which is asked for again whenever `version` changes. */
export function useFetched<T>(url: string, version?: unknown): T | Error | null {
  const [answer, setAnswer] = useState<T | Error | null>(null);
  useEffect(() => {
    let current = true;
    const take = (got: T | Error) => current && setAnswer(got);
    ask<T>("GET", url).then(take, take);
    return () => {
      current = false;
    };
  }, [url, version]);
  return answer;
}
