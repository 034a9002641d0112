import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { enter, me, meet, rename, showError } from "../api/http";
import { Face } from "../board/Face";
import { siteUrl } from "../lib/basePathAndBuild";
import { prefs } from "../lib/prefs";
import type { NewRoom, Personality } from "../protocol/messages";
import { playAgainstBots } from "../room/againstBots";
import { CodeForm } from "../room/CodeForm";
import { RegionalBoard } from "../room/RegionalBoard";
import { board, boardName } from "../text/board";
import { language } from "../text/language";
import { isolated, t } from "../text/t";
import { chosenBoard } from "../town/choice";
import { Button } from "../ui/Button";
import { lazyPart } from "../ui/lazy";
import { NameField } from "../ui/NameField";
import { Sheet } from "../ui/Sheet";

const SHOWN_FACES: Personality[] = ["trader", "tycoon", "gambler"];

const BotOptions = lazyPart(() => import("./BotOptions"));

/** Opens one room at a time. */
function useOpening() {
  const opening = useRef(false);
  return (kind: NewRoom["kind"]) => async () => {
    if (opening.current) return;
    opening.current = true;
    // Strangers did not ask for this board.
    const board = kind === "quick" ? undefined : chosenBoard.value;
    const query = kind === "device" ? "?share" : "";
    if (kind === "bots") await playAgainstBots();
    else await enter("/api/rooms", { kind, board }, query).catch(showError);
    opening.current = false;
  };
}

export function AgainstBots() {
  const open = useOpening();
  const [choosing, setChoosing] = useState(false);
  const chosen = chosenBoard.value;
  const options = `${t(`level.${prefs.value.level}`)} · ${isolated(boardName(chosen))}`;
  // The deeds on the home page are the next game's.
  useLayoutEffect(() => {
    board.value = chosen;
  }, [chosen]);
  return (
    <section class="against-bots">
      <div class="faces">
        {SHOWN_FACES.map((personality) => (
          <Face key={personality} personality={personality} />
        ))}
      </div>
      <Button class="first" tone="main" icon="dice" onClick={open("bots")}>
        {t("home.play_bots")}
      </Button>
      <div class="row wrap">
        <Button
          small
          icon="settings"
          label={t("home.options_now", { options })}
          onClick={() => setChoosing(true)}
        >
          <span class="shortened">{options}</span>
        </Button>
        <a class="button small" href={siteUrl("/learn")}>
          {t("home.learn")}
        </a>
        <RegionalBoard now={chosen} />
      </div>
      {choosing && (
        <Sheet title={t("home.options")} onClose={() => setChoosing(false)}>
          <BotOptions />
        </Sheet>
      )}
    </section>
  );
}

export function WithFriends() {
  const open = useOpening();
  const { tag } = language.value;
  const namedIn = useRef(tag);
  // A name that was made up follows the language.
  useEffect(() => {
    if (namedIn.current !== tag) meet().catch(() => {});
    namedIn.current = tag;
  }, [tag]);
  return (
    <section class="panel stack with-friends">
      <h2>{t("home.friends")}</h2>
      <div class="choices">
        <Button icon="people" onClick={open("private")}>
          {t("home.create")}
        </Button>
        <Button icon="sofa" onClick={open("device")}>
          {t("home.device")}
        </Button>
        <Button icon="quick" onClick={open("quick")}>
          {t("home.quick")}
        </Button>
      </div>
      <CodeForm />
      <NameField name={me.value?.name ?? ""} onRename={rename} />
    </section>
  );
}
