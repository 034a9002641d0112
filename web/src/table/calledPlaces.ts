interface Finisher {
  out: boolean;
  assets: number;
  resigning: boolean;
}

/** When time is called, equal assets share a place, and whoever has given up follows the rest. */
export function calledPlaces(ranking: number[], seats: Finisher[]): [at: number, place: number][] {
  const playing = ranking.filter((at) => !seats[at].out && !seats[at].resigning);
  const placeOf = (at: number) =>
    1 + playing.findIndex((other) => seats[other].assets === seats[at].assets);
  const gone = ranking.filter((at) => !playing.includes(at));
  return [...playing, ...gone].map((at, row) => [at, row < playing.length ? placeOf(at) : row + 1]);
}
