import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { showError } from "../api/http";
import type { Position } from "../game/position";
import { EARLIER } from "../game/positionLink";
import { rewrite, useHashChange } from "../lib/router";
import { t } from "../text/t";
import { Sheet } from "../ui/Sheet";
import { Editor } from "./Editor";
import { Entry } from "./entry";
import { Trying } from "./Trying";
import { Trial } from "./trial";
import "./analysis.css";

/** The analysis board: enter a position, check a deal on it, and try moves from it. */
export default function AnalysisPage() {
  const [entry] = useState(() => new Entry());
  const [trial, setTrial] = useState<Trial | null>(null);
  const opening = useRef(false);
  useEffect(() => () => trial?.close(), [trial]);

  // The code leaves the address, where a reload or Back would undo every change made since.
  const followLink = () => {
    if (location.hash.length < 2) return;
    entry.open(location.hash.slice(1), location.search === EARLIER);
    setTrial(null);
    rewrite("/analysis");
  };
  useLayoutEffect(followLink, []);
  useHashChange(followLink);

  const tryMoves = async () => {
    if (opening.current) return;
    opening.current = true;
    const made = new Trial(entry.position.value);
    await made.open().then(() => setTrial(made), showError);
    opening.current = false;
  };
  const leave = (kept?: Position) => {
    if (kept) {
      // A trial changes one rule, and calls those with no name by their tokens.
      const { rules, players: named } = entry.position.value;
      const players = kept.players.map((player) => ({
        ...player,
        name: named.find(({ token }) => token === player.token)?.name ?? "",
      }));
      entry.change({ ...kept, rules, players });
    }
    setTrial(null);
  };
  if (trial) return <Trying trial={trial} onLeave={leave} />;
  const bad = entry.badLink.value;
  const dismiss = () => {
    entry.badLink.value = null;
  };
  return (
    <>
      <Editor entry={entry} onTry={tryMoves} />
      {bad && (
        <Sheet title={t("analysis.bad_link")} onClose={dismiss}>
          <p role="alert">{t(bad.newer ? "analysis.newer_link" : "analysis.damaged_link")}</p>
        </Sheet>
      )}
    </>
  );
}
