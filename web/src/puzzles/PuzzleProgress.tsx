import { siteUrl } from "../lib/basePathAndBuild";
import { t } from "../text/t";
import { Figures } from "../ui/Figures";
import { figuresOf, useStanding } from "./standing";

/** For My page, which gives another `version` when the person may have changed. */
export function PuzzleProgress({ version }: { version: unknown }) {
  const standing = useStanding(version);
  const known = standing instanceof Error ? null : standing;
  return (
    <section class="panel stack">
      <h2>{t("home.puzzles")}</h2>
      {standing instanceof Error && <p class="muted">{standing.message}</p>}
      {known && <Figures figures={figuresOf(known)} />}
      <div class="row wrap">
        <a class="button plain grow" href={siteUrl("/puzzles")}>
          {t("puzzle.open")}
        </a>
        {known && known.to_mend > 0 && (
          <a class="button plain grow" href={siteUrl("/puzzles/mistakes")}>
            {t("puzzle.mend", { count: known.to_mend })}
          </a>
        )}
      </div>
    </section>
  );
}
