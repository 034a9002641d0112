import { useMemo } from "preact/hooks";
import { SPACES } from "../protocol/facts";
import type { View } from "../protocol/messages";

const STREETS = SPACES.filter((space) => space.group);
/** The skyline's measures, in the units of its drawing. */
const [PLOT, HORIZON, COTTAGE, STOREY] = [20, 100, 22, 14];
const CLOUD = "M9 24a9 9 0 0 1 3-17a13 13 0 0 1 24 0a9 9 0 0 1 7 17z";

/** What the tiles enclose: the road that the tokens walk, and a town that grows with the game. */
export function Grounds({ view, bare }: { view: View; bare: boolean }) {
  const heights = STREETS.map(({ index }) => {
    const deed = view.deeds[index];
    // Neighbours differ a little, so that a set is not one block.
    return deed ? COTTAGE + STOREY * deed.level + (index % 3) * 3 : 0;
  });
  return useMemo(
    () => (
      <div class="grounds" aria-hidden="true">
        {bare ? <div class="common felt" /> : <Town heights={heights} />}
      </div>
    ),
    [bare, heights.join()],
  );
}

function Town({ heights }: { heights: number[] }) {
  return (
    <div class="common townscape">
      <svg class="clouds" viewBox="0 0 440 120" aria-hidden="true">
        <circle cx="52" cy="62" r="25" />
        <path d={CLOUD} transform="translate(46 62) scale(1.3)" />
        <path d={CLOUD} transform="translate(352 44) scale(1.2)" />
        <path d={CLOUD} transform="translate(290 88) scale(.7)" />
      </svg>
      <svg class="skyline" viewBox={`0 0 ${PLOT * STREETS.length} ${HORIZON}`} aria-hidden="true">
        <path class="hills" d="M0 52Q60 18 130 56T270 54T440 38V100H0z" />
        <path class="hills" d="M0 84Q90 52 190 80T440 70V100H0z" />
        {STREETS.map(({ index, group }, at) => (
          <g key={index} data-set={group} transform={`translate(${PLOT * at} ${HORIZON})`}>
            <path class="trunk" d="M9 0v-9h2v9z" />
            <circle cx="10" cy={-11 - (index % 3) * 2} r={5 + (index % 3)} />
            <g style={{ translate: `0 ${-heights[at]}px` }}>
              <path class="front" d="M2 9h16v100H2z" />
              <path class="gable" d="M0 10l10-9 10 9z" />
              <path class="windows" d="M6.8 13v90M13.2 13v90" />
            </g>
          </g>
        ))}
      </svg>
    </div>
  );
}
