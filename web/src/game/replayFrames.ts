import type { Beat, Replay, View, ViewChange } from "../protocol/messages";

/** A position, and what led to it from the one before. */
export interface Frame {
  view: View;
  beats: Beat[];
}

export function framesOf(replay: Replay): Frame[] {
  const frames: Frame[] = [{ view: replay.view, beats: replay.beats }];
  for (const { beats, change } of replay.steps) {
    frames.push({ beats, view: changed(frames[frames.length - 1].view, change) });
  }
  return frames;
}

/** Whatever has not changed is shared, so a long game stays small. */
function changed(view: View, { players, deeds, ...rest }: ViewChange): View {
  const owned = deeds && Object.entries({ ...view.deeds, ...deeds }).filter(([, deed]) => deed);
  return {
    ...view,
    ...rest,
    players: players ? view.players.map((player, at) => players[at] ?? player) : view.players,
    deeds: owned ? (Object.fromEntries(owned) as View["deeds"]) : view.deeds,
  };
}

/** The step at which the turn `turns` away from this step's begins. */
export function turnStep(frames: Frame[], step: number, turns: 1 | -1): number {
  const begins = (at: number) => frames[at].view.turns !== frames[at - 1].view.turns;
  let at = step + turns;
  while (at > 0 && at < frames.length - 1 && !begins(at)) at += turns;
  return at;
}
