import { t } from "../text/t";
import { Button } from "../ui/Button";
import type { Projector } from "./projector";

/** Stands in for a review that is on its way or has failed. */
export function NoReview({ projector }: { projector: Projector }) {
  return (
    <div class="stack no-review">
      <p role="status">{String(projector.review)}</p>
      {projector.answer.value instanceof Error && (
        <Button small onClick={() => projector.askForReview()}>
          {t("door.try_again")}
        </Button>
      )}
    </div>
  );
}
