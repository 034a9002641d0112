import type { Milestone, Review, TurningPoint } from "../protocol/messages";
import { openChance, percent } from "../text/money";
import { Told } from "../text/phrase";
import { t } from "../text/t";
import { Icon } from "../ui/Icon";
import { Name, type Player } from "../ui/Name";
import type { ReviewedGame } from "./reviewedGame";

export interface Telling {
  game: ReviewedGame;
  review: Review;
  onJump: (step: number) => void;
}

const ICONS = { set: "house", deal: "star", out: "flag", end: "trophy" } as const;

/** Only going out and winning make a chance of just 0 or 1. */
const settled = (chance: number) => (chance % 1 ? openChance(chance) : percent(chance));

/** The milestones and turning points, in order. Those of one moment share a card. */
export function Story({ game, review, onJump }: Telling) {
  const { story, turning_points } = review;
  const { players } = game.replay;
  const steps = [...new Set([...story, ...turning_points].map(({ step }) => step))];
  return (
    <>
      <h2 class="eyebrow">{t("review.moments")}</h2>
      {turning_points.length > 0 && <small class="muted">{t("review.source")}</small>}
      {steps.length === 0 && <p class="muted">{t("review.no_moments")}</p>}
      {steps
        .sort((a, b) => a - b)
        .map((step) => {
          const point = turning_points.find((each) => each.step === step);
          const milestones = story.filter((each) => each.step === step);
          const end = milestones.find(({ kind }) => kind === "end");
          // A turning point's sentences tell all that happened in its moment, but not who won.
          const told = point ? milestones.filter((each) => each === end) : milestones;
          return (
            <button
              key={step}
              type="button"
              class="landmark"
              aria-current={step === game.step}
              onClick={() => onJump(step)}
            >
              <Heading point={point} milestone={end ?? milestones.at(0)} />
              {point && <Moment point={point} players={players} />}
              {told.map(({ text, phrase }) => (
                <span key={text}>
                  <Told phrase={phrase} players={players} />
                </span>
              ))}
            </button>
          );
        })}
    </>
  );
}

function Heading({ point, milestone }: { point?: TurningPoint; milestone?: Milestone }) {
  return (
    <span class="row">
      {milestone && (
        <span class="tag milestone">
          <Icon name={ICONS[milestone.kind]} /> {t(`review.milestone.${milestone.kind}`)}
        </span>
      )}
      {point && (
        <span class="tag">
          <Icon name={point.kind === "luck" ? "dice" : "trade"} /> {t(`review.kind.${point.kind}`)}
        </span>
      )}
      <small class="muted when">{t("log.turn", { turn: (point ?? milestone)?.turn ?? 0 })}</small>
    </span>
  );
}

function Moment({ point, players }: { point: TurningPoint; players: Player[] }) {
  const { seat, before, after, phrases, advice } = point;
  return (
    <>
      <span>
        {phrases.map((phrase, at) => (
          <span key={at}>
            <Told phrase={phrase} players={players} />{" "}
          </span>
        ))}
      </span>
      <span class="row">
        <Name player={players[seat]} />
        <b class={after > before ? "gain" : "muted"}>
          {t("review.swing", { before: openChance(before), after: settled(after) })}
        </b>
      </span>
      {advice && (
        <small class="muted">
          <Icon name="bulb" /> <Told phrase={advice.phrase} players={players} />{" "}
          <Told phrase={advice.why_phrase} players={players} />
        </small>
      )}
    </>
  );
}
