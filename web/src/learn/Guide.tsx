import { useLayoutEffect, useRef } from "preact/hooks";
import { enter, showError } from "../api/http";
import { Face } from "../board/Face";
import { prefer } from "../lib/prefs";
import type { Guidance } from "../protocol/messages";
import type { Control } from "../table/prompts";
import { useTable } from "../table/ui_state";
import { tell } from "../text/phrase";
import { t } from "../text/t";
import { chosenBoard } from "../town/choice";
import { Button } from "../ui/Button";
import { type Cue, cueFor, MAIN } from "./cue";
import { type LessonSource, TEACHER } from "./lessonSource";
import { usePointer } from "./usePointer";
import "./learn.css";

/** Puts the teacher's sentence on the table, and points at what to tap. */
export function Guide({ source, again }: { source: LessonSource; again: () => void }) {
  const table = useTable();
  const { desk, info } = table;
  const lesson = source.found.value?.lesson as Guidance;
  const [[news], stuck] = [source.news.value, source.stuck.value];
  const play = useNextGame();

  let cue: Cue;
  let main: Control | undefined;
  if (source.playback.beat.value) cue = { text: "" };
  else if (stuck) {
    cue = { text: stuck.message, target: MAIN };
    main = { text: t("door.try_again"), run: () => source.resume() };
  } else if (news) {
    cue = { text: tell(news), target: MAIN };
    main = { text: t("learn.next"), run: () => source.readOn() };
  } else if (info.phase === "over") {
    cue = { text: tell(lesson.say), target: MAIN };
    main = { text: t("learn.play"), run: play };
  } else cue = cueFor(table, lesson);
  const space = cue.text ? (news ?? lesson.say).args?.space : undefined;

  usePointer(cue.target);
  useLayoutEffect(() => {
    desk.guide.value = <Speech text={cue.text} progress={lesson.progress} />;
    desk.prompt.value = main ? { status: cue.text, main } : null;
    desk.lit.value = typeof space === "number" ? [space] : [];
    desk.menu.value = (
      <Button icon="undo" onClick={again}>
        {t("learn.again")}
      </Button>
    );
  }, [cue.text, main?.text, lesson, space]);
  return null;
}

function useNextGame(): () => Promise<void> {
  const opening = useRef(false);
  return async () => {
    if (opening.current) return;
    opening.current = true;
    prefer({ tips: true });
    const asked = { kind: "learner", contribute: true, board: chosenBoard.value, level: "easy" };
    await enter("/api/rooms", asked).catch(showError);
    opening.current = false;
  };
}

/** With no text, the table is on the move. */
function Speech({ text, progress }: { text: string; progress: number }) {
  const done = Math.round(progress * 100);
  return (
    <span class="teacher">
      <Face personality={TEACHER.personality} />
      <span class="speech">
        <span role="status">
          <span key={text}>{text}</span>
        </span>
        <span
          role="progressbar"
          aria-label={t("learn.progress")}
          aria-valuenow={done}
          style={{ "--done": `${done}%` }}
        />
      </span>
    </span>
  );
}
