import { useEffect, useRef, useState } from "preact/hooks";
import type { Refusal } from "../api/http";
import { analyse } from "../game/analysis";
import type { Position } from "../game/position";
import type { Analysis, Phrase } from "../protocol/messages";
import { spaceName } from "../text/board";
import { tell } from "../text/phrase";
import { capital, format, isolated, t } from "../text/t";
import { offerOf } from "./deal";
import { playersOf, recordOf } from "./shown";

/** However fast the taps come, this keeps the requests under the server's limit of two a second. */
const REQUEST_MS = 550;
const RETRY_MS = 4000;

export interface Judgement {
  found?: Analysis;
  /** Why there is nothing `found`. */
  error?: Refusal;
  /** It is of an earlier position, and the next is on its way. */
  stale: boolean;
}

/** What the server says of a position and its deal, kept up to date. */
export function useJudgement(position: Position): Judgement {
  const [record, deal] = [recordOf(position), offerOf(position)];
  const question = JSON.stringify([record.position, record.settings, deal]);
  const [answer, setAnswer] = useState<Omit<Judgement, "stale"> & { question?: string }>({});
  const last = useRef({ sent: Number.NEGATIVE_INFINITY, busy: false });
  const stale = answer.question !== question;
  const failed = answer.error && !faultIn(answer.error);
  useEffect(() => {
    if (last.current.busy || !(stale || failed)) return;
    const send = async () => {
      last.current = { sent: performance.now(), busy: true };
      const said = await analyse(record, { deal }).then(
        (found) => ({ found }),
        (error) => ({ error }),
      );
      last.current.busy = false;
      setAnswer({ ...said, question });
    };
    const due = last.current.sent + (stale ? REQUEST_MS : RETRY_MS);
    const timer = setTimeout(send, Math.max(0, due - performance.now()));
    return () => clearTimeout(timer);
  }, [question, answer]);
  const sameTable = answer.found?.view.players.length === position.players.length;
  return { found: sameTable ? answer.found : undefined, error: answer.error, stale };
}

/** The place in the record that the server refused, such as `position.deeds.16.level`, and why. */
function faultIn({ key, phrase }: Refusal) {
  if (key !== "file.cannot_open") return null;
  const told = phrase?.args?.cause as Phrase;
  if (told.key !== "file.at") return { place: "", cause: told };
  return { place: String(told.args?.place), cause: told.args?.cause as Phrase };
}

/** What went wrong in the players' own words, and the space that it is about. */
export function troubleOf(error: Refusal, position: Position): { text: string; space?: number } {
  const fault = faultIn(error);
  if (!fault) return { text: error.message };
  const [, part, which] = /(deeds|players|settings)[.[](\w+)/.exec(fault.place) ?? [];
  const space = part === "deeds" ? Number(which) : undefined;
  const cause = tell(fault.cause);
  let subject = format(`setting.${which}`)?.join("");
  if (space) subject = spaceName(space);
  if (part === "players") subject = isolated(playersOf(position)[Number(which)]?.name ?? "");
  const said = subject ? t("file.at", { place: subject, cause }) : capital(cause);
  return { text: t("analysis.impossible", { cause: said }), space };
}
