import { useEffect, useState } from "preact/hooks";
import { ask } from "../api/http";
import type { PuzzleStanding } from "../protocol/messages";
import { language } from "../text/language";
import { t } from "../text/t";

export const DAY_MS = 86_400_000;

/** It is asked for again whenever `version` changes. */
export function useStanding(version: unknown): PuzzleStanding | Error | null {
  const [standing, setStanding] = useState<PuzzleStanding | Error | null>(null);
  useEffect(() => {
    ask<PuzzleStanding>("GET", "/api/puzzles").then(setStanding, setStanding);
  }, [version]);
  return standing;
}

export function figuresOf(standing: PuzzleStanding): [string, number][] {
  return [
    [t("puzzle.level"), standing.level],
    [t("puzzle.solved"), standing.solved],
    [t("puzzle.streak"), standing.streak],
    [t("puzzle.best_streak"), standing.best_streak],
  ];
}

export function dateOf(day: number): string {
  const shape = { day: "numeric", month: "long", timeZone: "UTC" } as const;
  return new Date(day * DAY_MS).toLocaleDateString(language.value.locale, shape);
}
