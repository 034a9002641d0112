import { ask, enter, showError } from "../api/http";
import { Connection } from "../game/connection";
import { prefs } from "../lib/prefs";
import { navigate } from "../lib/router";
import { PROTOCOL } from "../protocol/facts";
import type { RatedGame } from "../protocol/messages";
import { t } from "../text/t";
import { chosenBoard } from "../town/choice";
import { confirm } from "../ui/Confirm";

/** A new game that begins at once, on the board and at the level last chosen. */
export function playAgainstBots(): Promise<unknown> {
  const asked = {
    kind: "bots",
    contribute: true,
    board: chosenBoard.value,
    level: prefs.value.level,
  };
  return startAlone(() => enter("/api/rooms", asked).catch(showError));
}

/** Only one game against bots is rated at a time, so first ask what becomes of an open one. */
export async function startAlone(start: () => Promise<unknown>): Promise<unknown> {
  const open = await ask<RatedGame>("GET", "/api/me/rated-game").catch(() => null);
  const code = open?.code;
  if (!code) return start();
  return confirm(() => ({
    title: t("rated.title"),
    text: t("rated.text"),
    verb: t("rated.resume"),
    tone: "main",
    onYes: () => navigate(`/room/${code}`),
    others: [
      { verb: t("rated.unrated"), run: start },
      { verb: t("rated.resign"), run: () => resign(code).then(start) },
    ],
  }));
}

/** Its host also ends the game, unless another person plays on in it. */
function resign(code: string): Promise<void> {
  return new Promise((done) => {
    let last: "give_up" | "abandon" | null = null;
    const connection = new Connection(code, {
      hello: () => ({ type: "hello", protocol: PROTOCOL, take_back: true }),
      hear: (message) => {
        if (message.type === "update" && !last) {
          const others = message.room?.seats.filter((_, at) => at !== message.you.seat);
          last = others?.some(({ bot, exit }) => !bot && !exit) ? "give_up" : "abandon";
          for (const type of new Set(["give_up", last] as const))
            connection.send({ type, id: type });
        }
        if (message.type === "turned_away" || ("id" in message && message.id === last)) {
          connection.close();
          done();
        }
      },
      lost: () => {
        last = null;
      },
    });
  });
}
