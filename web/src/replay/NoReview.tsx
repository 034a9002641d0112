import { t } from "../text/t";
import { Button } from "../ui/Button";
import type { ReviewedGame } from "./reviewedGame";

/** Stands in for a review that is on its way or has failed. */
export function NoReview({ game }: { game: ReviewedGame }) {
  return (
    <div class="stack no-review">
      <p role="status">{String(game.review)}</p>
      {game.answer.value instanceof Error && (
        <Button small onClick={() => game.askForReview()}>
          {t("door.try_again")}
        </Button>
      )}
    </div>
  );
}
