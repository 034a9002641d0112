import { useEffect, useState } from "preact/hooks";
import type { CommandRefused, Done, HintLine } from "../../protocol/messages";
import { openChance, points } from "../../text/money";
import { reasonOf, Told } from "../../text/phrase";
import { t } from "../../text/t";
import { Button } from "../../ui/Button";
import { askToGoBankrupt } from "../prompts";
import { useTable } from "../ui_state";
import "./coach.css";

/** A gap in the chance of winning that would be shown as nothing. */
const NO_GAP = 0.0005;

/** The first hint costs a game its rating, so the player is asked before it is fetched. */
export default function Hint() {
  const { info } = useTable();
  const [wanted, setWanted] = useState(false);
  if (wanted || info.unrated) return <Counsel />;
  return (
    <div class="stack">
      <p>{t("coach.hint.warning")}</p>
      <Button tone="main" icon="bulb" onClick={() => setWanted(true)}>
        {t("coach.hint.show")}
      </Button>
    </div>
  );
}

function Counsel() {
  const table = useTable();
  const { source, desk, info } = table;
  const [answer, setAnswer] = useState<Done | CommandRefused | null>(null);
  useEffect(() => {
    setAnswer(null);
    source.ask({ type: "ask_hint" }).then(setAnswer);
  }, [source.step]);
  if (answer?.type === "refused") return <p>{reasonOf(answer)}</p>;
  const hint = answer?.hint;
  if (!hint) return <p>{t("hint.thinking")}</p>;
  const [best, ...others] = hint.lines;
  const play = async () => {
    desk.show(null);
    if (hint.action.do === "bankrupt") return askToGoBankrupt(table);
    const { actions, bid_limit } = best;
    const step = source.step;
    const played = await (actions.length === 1
      ? source.act(hint.action)
      : source.move({ type: "play_line", step, actions }));
    // It is refused only if the auction is already over, which the player need not be told.
    if (played && bid_limit)
      source.ask({ type: "set_orders", step: step + actions.length, bid_limit });
  };
  const gap = ({ chance }: HintLine) => {
    if (chance === null || best.chance === null) return null;
    const change = chance - best.chance;
    return change > -NO_GAP ? t("coach.same") : t("coach.points", { points: points(change) });
  };
  return (
    <div class="stack counsel">
      <div class="stack" role="status">
        <h3>
          <Told phrase={best.phrase} players={info.seats} />
        </h3>
        <p>
          <Told phrase={hint.why_phrase} players={info.seats} />
        </p>
        {best.chance !== null && (
          <p class="row wrap">
            <b>{t("coach.hint.chance", { chance: openChance(best.chance) })}</b>
            {hint.close && <span class="tag">{t("coach.hint.close")}</span>}
          </p>
        )}
      </div>
      {others.length > 0 && (
        <section>
          <h3 class="eyebrow">{t("coach.hint.others")}</h3>
          <ul>
            {others.map((line) => (
              <li key={line.text} class="row">
                <span class="grow">
                  <Told phrase={line.phrase} players={info.seats} />
                </span>
                <small class="muted">{gap(line)}</small>
              </li>
            ))}
          </ul>
        </section>
      )}
      <Button tone="main" onClick={play}>
        {t("hint.play")}
      </Button>
    </div>
  );
}
