import { expect, test } from "vitest";
import { pageOf, screenOf } from "./codes";

const KEY = "0123456789abcdef".repeat(2);

test.each([
  " bcd fgh ",
  "BCD-FGH",
  "bcd%20fgh",
  "Ｂｃｄｆｇｈ",
  "The code is BCD FGH, see you!",
  "http://host:8000/ROOM/bcdfgh/",
  "Join me: https://host/room/BCDFGH see you",
  "(https://host/room/BCDFGH).",
  "https://host/ro\nom/BCD FGH\u200b",
  "https://host/room/BCDFGH?utm_source=chat",
])("%s leads to the room", (typed) => expect(pageOf(typed)).toBe("/room/BCDFGH"));

test.each([
  ["Look: http://host/room/bcdfgh/?watch now", "/room/BCDFGH?watch"],
  [`HTTP://HOST/ROOM/BCDFGH#MOVE=${KEY.toUpperCase()} bad`, `/room/BCDFGH#move=${KEY}`],
  ["What a game! https://host/replay/BCDFGH#120", "/replay/BCDFGH#120"],
  [`Mine: https://gone.example/games/me#key=${KEY} `, `/me#key=${KEY}`],
  [" bcd fghj ", "/event/BCDFGHJ"],
  ["The code is BCD-FGHJ, see you!", "/event/BCDFGHJ"],
  ["Join us: https://host/games/event/BCDFGHJ.", "/event/BCDFGHJ"],
  ["https://host/event/BCDFGHJ#key=a-B_9 ", "/event/BCDFGHJ#key=a-B_9"],
  ["https://host/event/BCDFGHJ#player=a-B_9", "/event/BCDFGHJ#player=a-B_9"],
  ["no/such code", "/room/NO%2FSUCHCODE"],
  [" ", null],
])("%s leads to %s", (typed, page) => expect(pageOf(typed)).toBe(page));

test.each([
  ["bcd fgh", "/tv/BCDFGH"],
  ["bcd fghj", "/event/BCDFGHJ/screen"],
  [" ", null],
])("the big screen of %s is %s", (typed, page) => expect(screenOf(typed)).toBe(page));
