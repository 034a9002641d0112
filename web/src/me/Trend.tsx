import { RATINGS } from "../protocol/facts";
import { LEVELS } from "../settings/offered";
import { t } from "../text/t";

/** The room left above and below a rating, which takes in the nearest bots. */
const MARGIN = 70;
/** In percent of the chart's height. */
const LABEL_HEIGHT = 12;
const MARKS = [50, 75, 100];

interface Props {
  measure: string;
  /** Oldest first. */
  values: number[];
  /** A rating, drawn against the bots' own. Otherwise it is a mark out of 100. */
  withBots?: boolean;
}

export function Trend({ measure, values, withBots }: Props) {
  if (values.length < 2) return null;
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const [low, high] = withBots ? [least - MARGIN, most + MARGIN] : [Math.min(44, least - 5), 106];
  const guides: [string, number][] = withBots
    ? LEVELS.map((level) => [t(`level.${level}`), RATINGS[level]])
    : MARKS.map((mark) => [String(mark), mark]);
  const down = (value: number) => (100 * (high - value)) / (high - low);
  const fits = (value: number, below = -Infinity) =>
    down(value) > 5 && down(value) < 95 && down(below) - down(value) > LABEL_HEIGHT;
  const line = values.map((value, at) => `${(100 * at) / (values.length - 1)},${down(value)}`);
  const [first, last] = [values[0], values[values.length - 1]].map(Math.round);
  return (
    <figure>
      <figcaption class="eyebrow">{measure}</figcaption>
      <div
        class="trend"
        role="img"
        aria-label={t("me.chart", { measure, first, last, count: values.length })}
      >
        {guides
          .filter(([, value], at) => fits(value, guides[at - 1]?.[1]))
          .map(([name, value]) => (
            <small key={name} class="guide muted" style={{ top: `${down(value)}%` }}>
              {name}
            </small>
          ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polyline points={line.join(" ")} />
        </svg>
        <b style={{ top: `${down(last)}%` }}>{last}</b>
      </div>
    </figure>
  );
}
