import { siteUrl } from "../lib/basePathAndBuild";
import { navigate } from "../lib/router";
import type { Lesson } from "../protocol/messages";
import { Lines } from "../table/coach/Lines";
import { points } from "../text/money";
import { Told } from "../text/phrase";
import { isolated, t } from "../text/t";
import { Button } from "../ui/Button";
import { Figures } from "../ui/Figures";
import { Select } from "../ui/fields";
import type { Telling } from "./Story";

/** One player's review: at first the reader's own. */
export function Coach(telling: Telling) {
  const { replay, ownSeat, studied } = telling.game;
  const person = replay.players.findIndex(({ bot }) => !bot);
  const seat = studied.value ?? ownSeat.value ?? Math.max(0, person);
  const { swing, accuracy, decisions, mistakes, best_move, try_next } =
    telling.review.players[seat];
  const further = mistakes.filter(({ step }) => step !== try_next?.step);
  if (!swing) return <p class="muted">{t("review.no_model")}</p>;
  return (
    <>
      <Select
        label={t("review.whose")}
        choices={replay.players.map(({ name }, at) => [
          at,
          at === ownSeat.value ? t("review.you", { name: isolated(name) }) : name,
        ])}
        value={seat}
        onChange={(chosen) => {
          studied.value = chosen;
        }}
      />
      {best_move && (
        <>
          <h2 class="eyebrow">{t("review.best_move")}</h2>
          <Card {...telling} lesson={best_move} seat={seat} brief />
        </>
      )}
      <h2 class="eyebrow">{t("review.try_next")}</h2>
      {try_next ? (
        <Card {...telling} lesson={try_next} seat={seat} first />
      ) : (
        <p class="muted">{t(decisions ? "review.no_mistakes" : "review.no_decisions")}</p>
      )}
      {/* The rest is for those who ask, so that a first game does not end on a mark. */}
      {further.length > 0 && (
        <details class="more">
          <summary>{t("review.mistakes")}</summary>
          {further.map((lesson) => (
            <Card key={`${seat} ${lesson.step}`} {...telling} lesson={lesson} seat={seat} />
          ))}
        </details>
      )}
      <details class="more">
        <summary>{t("review.figures")}</summary>
        <Figures
          figures={[
            [t("review.accuracy"), accuracy === null ? "–" : Math.round(accuracy)],
            [t("review.decisions"), decisions],
            [t("review.luck"), points(swing.luck)],
          ]}
        />
        <small class="muted">{t("review.luck_points")}</small>
      </details>
      {ownSeat.value !== null && (
        <a class="button plain" href={siteUrl("/me")}>
          {t("home.my_page")}
        </a>
      )}
    </>
  );
}

interface CardProps extends Telling {
  lesson: Lesson;
  seat: number;
  /** Only the move and why it was good. */
  brief?: boolean;
  /** The one to try before the others. */
  first?: boolean;
}

function Card({ game, onJump, lesson, seat, brief, first }: CardProps) {
  const { step, turn, chance, other_chance, can_retry } = lesson;
  const { players } = game.replay;
  const gap = points(Math.abs(chance - other_chance));
  return (
    <article class="landmark lesson" aria-current={step === game.step}>
      <span class="row">
        <b class={brief ? "gain" : ""}>
          {t(brief ? "coach.points" : "coach.to_gain", { points: gap })}
        </b>
        <small class="muted">{t("log.turn", { turn })}</small>
      </span>
      {brief ? (
        <p>
          <Told phrase={lesson.played_phrase} players={players} />
        </p>
      ) : (
        <Lines
          players={players}
          lines={[
            { label: t("coach.played"), move: lesson.played_phrase, chance },
            {
              label: t("coach.better"),
              move: lesson.other_phrase,
              chance: other_chance,
              good: true,
            },
          ]}
        />
      )}
      <p class="muted">
        <Told phrase={lesson.why_phrase} players={players} />
      </p>
      <div class="row wrap">
        <Button small class="grow" icon="eye" onClick={() => onJump(step)}>
          {t("review.position")}
        </Button>
        {!brief && can_retry && (
          <Button
            small
            tone={first ? "main" : undefined}
            class="grow"
            icon="undo"
            onClick={() => navigate(`/replay/${game.code}?try=${step}&seat=${seat}`)}
          >
            {t("coach.try_again")}
          </Button>
        )}
      </div>
    </article>
  );
}
