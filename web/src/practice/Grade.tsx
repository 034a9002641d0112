import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { AnswerGrade } from "../protocol/messages";
import { Lines } from "../table/coach/Lines";
import { useTable } from "../table/ui_state";
import { Told } from "../text/phrase";
import { t } from "../text/t";
import { Button } from "../ui/Button";

/** How good the answer to a decision was. Its children are what can be done next. */
export function Grade({ grade, children }: { grade: AnswerGrade; children: ComponentChildren }) {
  const { info } = useTable();
  const [told, setTold] = useState(false);
  const { verdict, chance, other_chance, other, why } = grade;
  // Whoever wants another go should not have to see the answer.
  const hidden = verdict === "mistake" && !told;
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
      {children}
    </div>
  );
}
