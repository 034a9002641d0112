import type { ComponentChild } from "preact";
import {
  MONEY_ARGUMENTS,
  NAME_ARGUMENTS,
  SEAT_ARGUMENTS,
  SPACE_ARGUMENTS,
} from "../protocol/facts";
import type { Beat, Phrase } from "../protocol/messages";
import { spaceName } from "./board";
import { money } from "./money";
import { format, isolated, listed } from "./t";

type Argument = NonNullable<Phrase["args"]>[string];
type Namer = (name: string) => ComponentChild;
type Players = readonly { name: string }[];

function partsOf({ key, args = {} }: Phrase, players: Players, name: Namer) {
  const fill = (role: string, value: Argument): ComponentChild => {
    if (Array.isArray(value)) return listed(value.map((item) => String(fill("space", item))));
    if (typeof value === "object") return tell(value, players);
    if (typeof value === "string") return NAME_ARGUMENTS.includes(role) ? name(value) : value;
    if (SEAT_ARGUMENTS.includes(role)) return name(players[value].name);
    if (MONEY_ARGUMENTS.includes(role)) return money(value);
    return SPACE_ARGUMENTS.includes(role) ? spaceName(value) : value;
  };
  const filled = Object.entries(args).map(([role, value]) => [role, fill(role, value)]);
  return format(key, Object.fromEntries(filled));
}

/** A phrase from the server, as text. `english` is for one that this client does not know. */
export function tell(phrase: Phrase | null | undefined, players: Players = [], english = "") {
  return (phrase && partsOf(phrase, players, isolated)?.join("")) ?? english;
}

/** The same, with each name in an element of its own. */
export function Told(props: { phrase?: Phrase | null; players: Players; english?: string }) {
  const { phrase, players, english } = props;
  return <>{(phrase && partsOf(phrase, players, (name) => <bdi>{name}</bdi>)) ?? english}</>;
}

interface Refusable {
  phrase?: Phrase | null;
  refusal?: string | null;
  reason?: string;
  error?: string;
}

/** Why an option, quote, command or request was refused. Empty if it was not. */
export function reasonOf(refused: Refusable | null | undefined): string {
  return tell(refused?.phrase, [], refused?.refusal ?? refused?.reason ?? refused?.error);
}

/** The words on the card that a beat draws. */
export function cardText({ phrase }: Beat): string {
  return tell(phrase?.args?.card as Phrase | undefined);
}
