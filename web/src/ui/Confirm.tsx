import { signal } from "@preact/signals";
import { t } from "../text/t";
import { Button } from "./Button";
import { Sheet } from "./Sheet";

interface Question {
  title: string;
  text: string;
  verb: string;
  tone?: "main" | "danger";
  onYes: () => unknown;
  /** Stay open until `onYes` has finished, so that it is done when the question has gone. */
  waits?: boolean;
  /** Further answers. They take the place of Cancel. */
  others?: { verb: string; run: () => unknown }[];
}

const asked = signal<(() => Question) | null>(null);
const busy = signal(false);

/** Ask before something that cannot be undone. It takes a function, so that the words follow a change of language. */
export function confirm(question: () => Question): void {
  asked.value = question;
}

export function Confirmation() {
  const question = asked.value?.();
  const close = () => {
    asked.value = null;
  };
  if (!question) return null;
  const answer = (run: () => unknown) => async () => {
    if (busy.value) return;
    const open = asked.value;
    if (!question.waits) close();
    busy.value = question.waits ?? false;
    await run();
    busy.value = false;
    if (question.waits && asked.value === open) close();
  };
  return (
    <Sheet title={question.title} onClose={close}>
      <div class="stack">
        <p>{question.text}</p>
        <div class={question.others ? "stack" : "row"}>
          {!question.others && (
            <Button class="grow" onClick={close}>
              {t("ui.cancel")}
            </Button>
          )}
          <Button class="grow" tone={question.tone ?? "danger"} onClick={answer(question.onYes)}>
            {question.verb}
          </Button>
          {question.others?.map(({ verb, run }) => (
            <Button key={verb} onClick={answer(run)}>
              {verb}
            </Button>
          ))}
        </div>
      </div>
    </Sheet>
  );
}
