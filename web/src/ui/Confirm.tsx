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
}

const asked = signal<(() => Question) | null>(null);

/** Ask before something that cannot be undone. A function, to follow the language. */
export function confirm(question: () => Question): void {
  asked.value = question;
}

export function Confirmation() {
  const question = asked.value?.();
  const close = () => {
    asked.value = null;
  };
  if (!question) return null;
  return (
    <Sheet title={question.title} onClose={close}>
      <div class="stack">
        <p>{question.text}</p>
        <div class="row">
          <Button class="grow" onClick={close}>
            {t("ui.cancel")}
          </Button>
          <Button
            class="grow"
            tone={question.tone ?? "danger"}
            onClick={() => {
              close();
              question.onYes();
            }}
          >
            {question.verb}
          </Button>
        </div>
      </div>
    </Sheet>
  );
}
