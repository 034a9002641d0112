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
  const { swing, accuracy, decisions, mistakes, best_move } = telling.review.players[seat];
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
      <Figures
        figures={[
          [t("review.accuracy"), accuracy === null ? "–" : Math.round(accuracy)],
          [t("review.decisions"), decisions],
          [t("review.luck"), points(swing.luck)],
        ]}
      />
      <h2 class="eyebrow">{t("review.mistakes")}</h2>
      {mistakes.length === 0 && <p class="muted">{t("review.no_mistakes")}</p>}
      {mistakes.map((lesson) => (
        <Card key={`${seat} ${lesson.step}`} {...telling} lesson={lesson} seat={seat} />
      ))}
      {best_move && (
        <>
          <h2 class="eyebrow">{t("review.best_move")}</h2>
          <Card {...telling} lesson={best_move} seat={seat} />
        </>
      )}
      <small class="muted">{t("review.luck_points")}</small>
      {ownSeat.value !== null && (
        <a class="button plain" href={siteUrl("/me")}>
          {t("home.my_page")}
        </a>
      )}
    </>
  );
}

function Card({ game, onJump, lesson, seat }: Telling & { lesson: Lesson; seat: number }) {
  const { step, turn, chance, other_chance, can_retry } = lesson;
  const { players } = game.replay;
  const good = chance > other_chance;
  const other = good ? t("coach.next_best") : t("coach.better");
  return (
    <article class="landmark lesson" aria-current={step === game.step}>
      <span class="row">
        <b class={good ? "gain" : "loss"}>
          {t("coach.points", { points: points(chance - other_chance) })}
        </b>
        <small class="muted">{t("log.turn", { turn })}</small>
      </span>
      <Lines
        players={players}
        lines={[
          { label: t("coach.played"), move: lesson.played_phrase, chance, good },
          { label: other, move: lesson.other_phrase, chance: other_chance, good: !good },
        ]}
      />
      <p class="muted">
        <Told phrase={lesson.why_phrase} players={players} />
      </p>
      <div class="row wrap">
        <Button small class="grow" icon="eye" onClick={() => onJump(step)}>
          {t("review.position")}
        </Button>
        {!good && can_retry && (
          <Button
            small
            class="grow"
            icon="back"
            onClick={() => navigate(`/replay/${game.code}?try=${step}&seat=${seat}`)}
          >
            {t("coach.try_again")}
          </Button>
        )}
      </div>
    </article>
  );
}
