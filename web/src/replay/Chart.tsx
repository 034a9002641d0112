import { useMemo, useState } from "preact/hooks";
import type { ChartPoint, Review } from "../protocol/messages";
import { money, percent } from "../text/money";
import { t } from "../text/t";
import { Segments } from "../ui/fields";
import { Chip } from "../ui/Icon";
import type { ReviewedGame } from "./reviewedGame";

type Measure = "chances" | "assets";

/** The last point that is not after a step. */
export function pointAt({ points }: Review, step: number): ChartPoint {
  return points.findLast((point) => point.step <= step) ?? points[0];
}

/** Each player's chance or assets over the game. A click or a drag winds the board there. */
export function Chart({ game, review }: { game: ReviewedGame; review: Review }) {
  const modelled = review.points[0].chances !== null;
  const [measure, setMeasure] = useState<Measure>(modelled ? "chances" : "assets");
  const { players } = game.replay;
  const step = game.step;
  const last = Math.max(1, game.last);
  const { top, lines } = useMemo(() => {
    const richest = review.points.reduce((most, point) => Math.max(most, ...point.assets), 1);
    const top = measure === "chances" ? 1 : Math.ceil(richest / 1000) * 1000;
    const lines = players.map((_, seat) =>
      review.points
        .map((at) => `${at.step / last},${1 - (at[measure]?.[seat] ?? 0) / top}`)
        .join(" "),
    );
    return { top, lines };
  }, [measure, review]);
  const now = pointAt(review, step)[measure] ?? [];
  const text = measure === "chances" ? percent : money;
  const seek = (event: PointerEvent) => {
    const plot = event.currentTarget as HTMLElement;
    if (event.type === "pointerdown") plot.setPointerCapture(event.pointerId);
    else if (!plot.hasPointerCapture(event.pointerId)) return;
    const { left, width } = plot.getBoundingClientRect();
    game.seek(((event.clientX - left) / width) * last);
  };
  const name = measure === "chances" ? t("review.chance") : t("player.assets");
  return (
    <div class="panel chart">
      {modelled ? (
        <Segments<Measure>
          label={t("review.chart")}
          choices={[
            ["chances", t("review.chance")],
            ["assets", t("player.assets")],
          ]}
          value={measure}
          onChange={setMeasure}
        />
      ) : (
        <h2>{t("player.assets")}</h2>
      )}
      <div class="scale" aria-hidden="true">
        {[top, top / 2, 0].map((mark) => (
          <small key={mark}>{text(mark)}</small>
        ))}
      </div>
      <div
        class="graph"
        role="img"
        aria-label={t("review.chart_label", {
          measure: name,
          values: players.map((player, seat) => `${player.name} ${text(now[seat])}`).join(", "),
        })}
        onPointerDown={seek}
        onPointerMove={seek}
      >
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          <path class="grid" d="M0 0H1M0 .5H1M0 1H1" />
          {review.turning_points.map((point) => (
            <path key={point.step} class="turning" d={`M${point.step / last} 0V1`} />
          ))}
          {lines.map((points, seat) => (
            <polyline key={players[seat].token} data-token={players[seat].token} points={points} />
          ))}
        </svg>
        <div class="cursor" style={{ left: `${(100 * step) / last}%` }}>
          {players.map(({ token }, seat) => (
            <span key={token} style={{ bottom: `${(100 * now[seat]) / top}%` }}>
              <Chip token={token} />
            </span>
          ))}
        </div>
      </div>
      <small class="axis" aria-hidden="true">
        <span>{t("listing.turn", { turn: review.points[0].turn })}</span>
        {review.turning_points.length > 0 && <span>{t("review.dotted")}</span>}
        <span>{review.points.at(-1)?.turn}</span>
      </small>
    </div>
  );
}
