import { useEffect, useState } from "preact/hooks";
import type { Request } from "../game/source";
import type { CommandRefused, Done } from "../protocol/messages";
import { useTable } from "./ui_state";

/** Wait this long after a change, so that typing stays under the server's rate limit. */
const QUIET_MS = 120;

/** The server's latest answer to a question. `fresh` is false while it is to an earlier one. */
export function useServerQuery(question: Request | null) {
  const { source } = useTable();
  const asked = question && `${source.step} ${JSON.stringify(question)}`;
  const [heard, setHeard] = useState<{ asked: string; answer: Done | CommandRefused } | null>(null);
  useEffect(() => {
    if (!question || !asked) return setHeard(null);
    const timer = setTimeout(
      async () => setHeard({ asked, answer: await source.ask(question) }),
      QUIET_MS,
    );
    return () => clearTimeout(timer);
  }, [asked]);
  return { answer: question ? heard?.answer : undefined, fresh: heard?.asked === asked };
}
