import { useState } from "preact/hooks";
import { siteUrl } from "../lib/basePathAndBuild";
import { useTitle } from "../lib/screen";
import type { PuzzleStanding, PuzzleTheme } from "../protocol/messages";
import { t, tx } from "../text/t";
import { Button } from "../ui/Button";
import { Figures } from "../ui/Figures";
import { Icon } from "../ui/Icon";
import type { IconName } from "../ui/icons";
import { HomeLink } from "../ui/Logo";
import { MessagePage } from "../ui/MessagePage";
import { PreferencesButton } from "../ui/Preferences";
import { Run } from "./Run";
import { Share } from "./Share";
import { dateOf, figuresOf, useStanding } from "./standing";
import "./puzzles.css";

const ICONS: Record<PuzzleTheme["kind"], IconName> = {
  offer: "check",
  bid: "gavel",
  deal: "trade",
  build: "house",
  jail: "lock",
  debt: "coins",
};

/** `part` is a run: "daily", "mistakes", "all" or a theme. */
export default function PuzzlesPage({ part }: { part?: string }) {
  return part ? <Run key={part} run={part} /> : <Overview />;
}

function Overview() {
  const [tries, setTries] = useState(0);
  const standing = useStanding(tries);
  useTitle(t("home.puzzles"));
  if (standing instanceof Error) {
    return (
      <MessagePage title={t("puzzle.not_opened")} text={standing.message}>
        <Button onClick={() => setTries(tries + 1)}>{t("door.try_again")}</Button>
      </MessagePage>
    );
  }
  if (!standing) return <MessagePage />;
  return (
    <div class="page puzzles">
      <header class="masthead row">
        <HomeLink />
        <PreferencesButton />
      </header>
      <main class="stack">
        <section class="panel stack">
          <h1>{t("home.puzzles")}</h1>
          <Today standing={standing} />
          <Figures figures={figuresOf(standing)} />
        </section>
        {standing.to_mend > 0 && (
          <section class="panel stack">
            <h2>{t("puzzle.mistakes")}</h2>
            <p>{t("puzzle.mistakes_about")}</p>
            <a class="button plain" href={siteUrl("/puzzles/mistakes")}>
              <Icon name="undo" /> {t("puzzle.mend", { count: standing.to_mend })}
            </a>
          </section>
        )}
        <Themes standing={standing} />
      </main>
    </div>
  );
}

function Today({ standing }: { standing: PuzzleStanding }) {
  const { day, day_solved: solved } = standing;
  if (solved === null) {
    return (
      <>
        <p>{t("puzzle.about")}</p>
        <a class="button main" href={siteUrl("/puzzles/daily")}>
          <Icon name="star" />
          <span>{tx("puzzle.daily_on", { date: <time>{dateOf(day)}</time> })}</span>
        </a>
      </>
    );
  }
  return (
    <>
      <p>{t(solved ? "puzzle.daily_solved" : "puzzle.daily_failed")}</p>
      <Share standing={standing} />
    </>
  );
}

function Themes({ standing: { themes, day_solved } }: { standing: PuzzleStanding }) {
  return (
    <section class="panel stack">
      <h2>{t("puzzle.run")}</h2>
      <a class={`button ${day_solved === null ? "plain" : "main"}`} href={siteUrl("/puzzles/all")}>
        <Icon name="play" /> {t("puzzle.all")}
      </a>
      <ul class="themes">
        {themes.map(({ kind, solved, count }) => (
          <li key={kind}>
            <a class="button plain" href={siteUrl(`/puzzles/${kind}`)}>
              <Icon name={ICONS[kind]} />
              {t(`puzzle.theme.${kind}`)}
              <small class="muted">{t("puzzle.solved_of", { solved, count })}</small>
            </a>
          </li>
        ))}
      </ul>
      <small class="muted">{t("puzzle.model_made")}</small>
    </section>
  );
}
