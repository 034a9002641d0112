import { useLayoutEffect } from "preact/hooks";
import { showError } from "../api/http";
import type { Throw } from "../game/analysis";
import { type Position, positionOf } from "../game/position";
import { useDismiss } from "../lib/router";
import { layout } from "../lib/screen";
import { Dock } from "../table/Dock";
import { RoomLog } from "../table/log/LogView";
import { Players } from "../table/Players";
import { TableBoard, TableFrame } from "../table/Table";
import { MenuTool } from "../table/Tools";
import { useTable } from "../table/ui_state";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { confirm } from "../ui/Confirm";
import { Select } from "../ui/fields";
import { HomeLink } from "../ui/Logo";
import type { Trial } from "./trial";

const FACES = [1, 2, 3, 4, 5, 6];
/** One throw for each total, and each of the doubles. */
const THROWS = FACES.flatMap((low) =>
  [low, low + 1, low + 2].filter((high) => high <= 6).map((high): Throw => [low, high]),
).sort(([a, b], [c, d]) => a + b - c - d);

interface Props {
  trial: Trial;
  /** Back to the editor, with the position that was reached if it is to be kept. */
  onLeave: (kept?: Position) => void;
}

/** The whole table, with everyone's chances, on which moves are tried and taken back. */
export function Trying(props: Props) {
  const chances = props.trial.found.value?.chances;
  return (
    <TableFrame source={props.trial} title={t("analysis.try")}>
      <TableBoard />
      {layout.value === "wide" ? (
        <div class="aside">
          <div class="row">
            <HomeLink />
            <MenuTool />
          </div>
          <Players chances={chances} />
          <div class="panel talk">
            <h2 class="trial-log">{t("log.title")}</h2>
            <RoomLog />
          </div>
        </div>
      ) : (
        <>
          <Players chances={chances} />
          <Dock />
        </>
      )}
      <Controls {...props} />
    </TableFrame>
  );
}

/** Puts the banner above the stage. */
function Controls({ trial, onLeave }: Props) {
  const { desk, view, info } = useTable();
  const moved = trial.earlier.value.length > 0;
  const [rolls, dice] = [view.waiting?.for === "roll", trial.dice.value];
  const leave = () => {
    if (!moved) return onLeave();
    const reached = positionOf(trial.views, info);
    confirm(() => ({
      title: t("analysis.edit"),
      text: t(reached ? "analysis.keep_question" : "analysis.cannot_keep"),
      verb: t("analysis.drop"),
      tone: "main",
      onYes: () => onLeave(),
      others: reached ? [{ verb: t("analysis.keep"), run: () => onLeave(reached) }] : undefined,
    }));
  };
  useDismiss(leave);
  useLayoutEffect(() => {
    desk.banner.value = (
      <div class="row trial-controls">
        <Button
          small
          repeats
          icon="undo"
          label={t("analysis.take_back")}
          refusal={moved ? null : t("analysis.no_undo")}
          onClick={() => trial.takeBack().catch(showError)}
        />
        {rolls && (
          <Select<Throw | null>
            label={t("analysis.dice")}
            choices={[
              [null, t("analysis.any_dice")],
              ...THROWS.map((each) => [each, `${each[0] + each[1]} (${each.join("+")})`] as const),
            ]}
            value={dice}
            onChange={(chosen) => {
              trial.dice.value = chosen;
            }}
          />
        )}
        <Button small icon="leave" label={t("analysis.edit")} onClick={leave} />
      </div>
    );
  }, [view, dice, moved, t("analysis.edit")]);
  return null;
}
