import { expect, test } from "vitest";
import { pageOf } from "./codes";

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
  ["no/such code", "/room/NO%2FSUCHCODE"],
  [" ", null],
])("%s leads to %s", (typed, page) => expect(pageOf(typed)).toBe(page));
