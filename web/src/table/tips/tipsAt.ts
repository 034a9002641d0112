import { setOf } from "../../board/spaces";
import { SETS, SPACES } from "../../protocol/facts";
import type { Option, View } from "../../protocol/messages";

export interface Tip {
  kind: "trade" | "build";
  set: string;
  space: number;
  /** After building. */
  rent?: number;
}

/** What is worth pointing out, most pressing first. The server's options say what is allowed. */
export function tipsAt(view: View, seat: number, options: Option[], untradable: number[]): Tip[] {
  const { waiting, deeds } = view;
  const allowed = options.filter(({ refusal }) => !refusal);
  const mayOffer = allowed.some((option) => option.do === "offer");
  const lastStreets = Object.values(SETS).flatMap((set) => {
    const missing = set.filter((deed) => deeds[deed]?.owner !== seat);
    return missing.length === 1 && SPACES[set[0]].group ? missing : [];
  });
  const tip = (kind: Tip["kind"], space: number): Tip => ({ kind, set: setOf(space), space });

  if (waiting?.for !== "roll" && waiting?.for !== "manage") return [];
  const houses = allowed.flatMap(({ do: verb, space, rent }) =>
    verb === "build" && space && rent && !deeds[space].level
      ? [{ ...tip("build", space), rent }]
      : [],
  );
  const held = lastStreets.filter((deed) => deeds[deed] && !untradable.includes(deed));
  return [...houses.reverse(), ...(mayOffer ? held.map((deed) => tip("trade", deed)) : [])];
}
