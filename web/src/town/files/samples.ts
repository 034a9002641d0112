// Lists for the tests.
import type { Town } from "../../protocol/messages";
import { draftOver } from "../draft";
import { type Editing, questionsOf, start } from "../editing";

// biome-ignore format: a list of names
export const STREETS = [
  "Mill Lane", "Bäckerstraße", "The Angel, Islington", "King’s Road", "Pier 39", "Quay Side",
  "10 Downing Street", "Rue de l’Église", "Elm Row", "Fox Hill", "Glebe Way", "Hay Market",
  "Ivy Close", "Jetty Walk", "Kiln Yard", "Long Acre", "Moor End", "North Parade", "Oak Drive",
  "Park Crescent", "Rope Walk", "Castle Green",
];
// biome-ignore format: a list of spaces
export const STREET_SPACES = [
  1, 3, 6, 8, 9, 11, 13, 14, 16, 18, 19, 21, 23, 24, 26, 27, 29, 31, 32, 34, 37, 39,
];

export const BLANK: Town = { name: "", currency: "USD", spaces: {} };
export const NAMED: Record<number, string> = Object.fromEntries(
  STREET_SPACES.map((space, at) => [space, STREETS[at]]),
);

export const onto = (town = BLANK) => start(draftOver("us", town));

/** What the editor asks of the host, or else why it refuses. */
export function said(state: Editing): string {
  const questions = state.step === "grid" && state.opened ? questionsOf(state.opened) : [];
  return [state.fault, ...questions]
    .join(" ")
    .replace(/[\u2068\u2069]/g, "")
    .trim();
}
