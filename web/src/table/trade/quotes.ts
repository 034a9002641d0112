import type { AskQuote, Quote } from "../../protocol/messages";
import { useServerQuery } from "../useServerQuery";

/** The server's quote for a deal, and how new it is. */
export function useQuote(action: AskQuote["action"] | null) {
  const { answer, ...age } = useServerQuery(action && { type: "ask_quote", action });
  const quote: Quote | undefined =
    answer?.type === "refused"
      ? { sides: [], refusal: answer.reason, phrase: answer.phrase ?? null, fault: null }
      : (answer?.quote ?? undefined);
  return { quote, ...age };
}
