import { useEffect, useState } from "preact/hooks";
import type { CommandRefused, Done } from "../protocol/messages";
import { reasonOf, Told } from "../text/phrase";
import { t, tx } from "../text/t";
import { Button } from "../ui/Button";
import { useTable } from "./desk";
import { askToGoBankrupt } from "./prompts";

/** What Smartest would do in this seat, and why. */
export function Hint() {
  const table = useTable();
  const { room, desk, info } = table;
  const [answer, setAnswer] = useState<Done | CommandRefused | null>(null);
  useEffect(() => {
    setAnswer(null);
    room.ask({ type: "ask_hint" }).then(setAnswer);
  }, [room.step]);
  if (answer?.type === "refused") return <p>{reasonOf(answer)}</p>;
  const hint = answer?.hint;
  if (!hint) return <p>{t("hint.thinking")}</p>;
  const play = () => {
    desk.show(null);
    if (hint.action.do === "bankrupt") askToGoBankrupt(table);
    else room.act(hint.action);
  };
  return (
    <div class="stack">
      <div role="status">
        <h3>
          <Told phrase={hint.phrase} players={info.seats} />
        </h3>
        <p class="muted">
          {tx("hint.says", {
            reason: (
              <q>
                <Told phrase={hint.why_phrase} players={info.seats} />
              </q>
            ),
          })}
        </p>
      </div>
      <Button tone="main" onClick={play}>
        {t("hint.play")}
      </Button>
    </div>
  );
}
