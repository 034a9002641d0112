import { useState } from "preact/hooks";
import { siteUrl } from "../../lib/site";
import { Told } from "../../text/phrase";
import { t } from "../../text/t";
import { Button } from "../../ui/Button";
import { Sheet } from "../../ui/Sheet";
import { useTable } from "../ui_state";
import { Lines } from "./Lines";
import { TryAgain } from "./TryAgain";

/** How good the answer to a decision was. The game is paused until the player plays on. */
export default function Grade() {
  const { room, info } = useTable();
  const [closed, setClosed] = useState(false);
  const [told, setTold] = useState(false);
  if (!info.exercise?.result || closed) return null;
  const { source, step, seat, result } = info.exercise;
  const { grade, chance, other_chance, other, why } = result;
  // Whoever wants another go should not have to see the answer.
  const hidden = grade === "mistake" && !told;
  const lines = [
    { label: t("coach.your_answer"), chance, good: !why },
    {
      label: why ? t("coach.better") : t("coach.next_best"),
      move: hidden ? undefined : other,
      chance: other_chance,
      good: Boolean(why),
    },
  ];
  return (
    <Sheet clear title={t(`coach.grade.${grade}`)} onClose={() => setClosed(true)}>
      <div class="stack counsel">
        <Lines lines={lines} players={info.seats} />
        {hidden && (
          <Button icon="bulb" onClick={() => setTold(true)}>
            {t("coach.show_better")}
          </Button>
        )}
        {!hidden && why && (
          <p>
            <Told phrase={why} players={info.seats} />
          </p>
        )}
        <div class="row wrap">
          <TryAgain code={source} step={step} seat={seat} />
          <Button class="grow" tone="main" onClick={() => room.send({ type: "pause", on: false })}>
            {t("coach.play_on")}
          </Button>
        </div>
        <a class="button quiet" href={siteUrl(`/replay/${source}`)}>
          {t("coach.to_review")}
        </a>
      </div>
    </Sheet>
  );
}
