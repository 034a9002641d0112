import { useEffect, useState } from "preact/hooks";
import type { Request } from "../game/source";
import type { CommandRefused, Done } from "../protocol/messages";
import { useTable } from "./ui_state";

/** Wait this long after a change, so that typing stays under the server's rate limit. */
const QUIET_MS = 120;

interface Heard {
  asked: string;
  step: number;
  answer: Done | CommandRefused;
}

/**
 * The server's latest answer to a question. It is `current` once it is to this very question, and
 * `fresh` if no move has been played since.
 */
export function useServerQuery(question: Request | null) {
  const { source } = useTable();
  const [asked, step] = [question && JSON.stringify(question), source.step];
  const [heard, setHeard] = useState<Heard | null>(null);
  useEffect(() => {
    if (!question || !asked) return setHeard(null);
    const timer = setTimeout(
      async () => setHeard({ asked, step, answer: await source.ask(question) }),
      QUIET_MS,
    );
    return () => clearTimeout(timer);
  }, [asked, step]);
  const current = heard?.asked === asked;
  return {
    answer: question ? heard?.answer : undefined,
    current,
    fresh: current && heard?.step === step,
  };
}
