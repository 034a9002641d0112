import { useRef, useState } from "preact/hooks";
import { enter, me, rename, showError } from "../api/http";
import { DeedCard } from "../board/DeedCard";
import { Die } from "../board/Dice";
import { Pawn } from "../board/Pawn";
import { siteUrl } from "../lib/basePathAndBuild";
import { pageOf } from "../lib/codes";
import { prefer, prefs } from "../lib/prefs";
import { navigate } from "../lib/router";
import { useTitle } from "../lib/screen";
import { toast } from "../lib/toast";
import { TOKENS } from "../protocol/facts";
import type { NewRoom } from "../protocol/messages";
import { playAgainstBots } from "../room/againstBots";
import { LEVELS } from "../settings/offered";
import { t } from "../text/t";
import { chosenBoard } from "../town/choice";
import { Button } from "../ui/Button";
import { Segments } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Logo } from "../ui/Logo";
import { NameField } from "../ui/NameField";
import { PasswordForm } from "../ui/Password";
import { PreferencesButton } from "../ui/Preferences";
import { HomeBoard } from "./HomeBoard";
import { OpenRecord } from "./OpenRecord";
import { RoomLists } from "./RoomLists";

const SHOWN_DEEDS = [19, 24, 39];

export function Home() {
  useTitle("");
  const locked = me.value?.locked;
  return (
    <main class="home">
      <div class="hero felt">
        <div class="page">
          <nav class="masthead row" aria-label={t("home.site")}>
            <a class="button quiet" href={siteUrl("/rules")}>
              <Icon name="book" /> {t("ui.how_to_play")}
            </a>
            <a class="button quiet" href={siteUrl("/me")} aria-label={t("home.my_page")}>
              <Icon name="chart" /> <span class="if-wide">{t("home.my_page")}</span>
            </a>
            <a
              class="button quiet"
              href={siteUrl("/tv")}
              aria-label={t("home.tv")}
              title={t("home.tv")}
            >
              <Icon name="tv" />
            </a>
            <PreferencesButton />
          </nav>
          <div class="stack pitch">
            <h1>
              <Logo />
            </h1>
            <p>{t("home.pitch")}</p>
            {locked ? (
              <section class="panel stack">
                <h2>{t("password.title")}</h2>
                <PasswordForm />
              </section>
            ) : (
              <WaysToStart />
            )}
            <Join />
            {!locked && <HomeBoard />}
          </div>
          <Art />
        </div>
      </div>
      <div class="page stack">
        <div class="row wrap visitor">
          <NameField name={me.value?.name ?? ""} onRename={rename} />
          {!locked && <OpenRecord />}
        </div>
        {!locked && <RoomLists />}
        <small class="muted">{t("home.legal")}</small>
      </div>
    </main>
  );
}

function WaysToStart() {
  const opening = useRef(false);
  const open = (kind: NewRoom["kind"]) => async () => {
    if (opening.current) return;
    opening.current = true;
    // Quick play is a table of strangers, who did not ask for this board.
    const board = kind === "quick" ? undefined : chosenBoard.value;
    const query = kind === "device" ? "?share" : "";
    if (kind === "bots") await playAgainstBots();
    else await enter("/api/rooms", { kind, board }, query).catch(showError);
    opening.current = false;
  };
  return (
    <>
      <Button class="first" tone="main" icon="dice" onClick={open("bots")}>
        {t("home.play_bots")}
      </Button>
      <div class="levels">
        <Segments
          label={t("home.level")}
          choices={LEVELS.map((level) => [level, t(`level.${level}`)])}
          value={prefs.value.level}
          onChange={(level) => prefer({ level })}
        />
        <small>{t(`level_help.${prefs.value.level}`)}</small>
      </div>
      <div class="shortcuts">
        <Button icon="people" onClick={open("private")}>
          {t("home.create")}
        </Button>
        <Button icon="quick" onClick={open("quick")}>
          {t("home.quick")}
        </Button>
        <Button class="across" icon="sofa" onClick={open("device")}>
          {t("home.device")}
        </Button>
      </div>
    </>
  );
}

function Join() {
  const [typed, setTyped] = useState("");
  const join = (event: Event) => {
    event.preventDefault();
    const page = pageOf(typed);
    if (page) navigate(page);
    else toast(t("home.no_code"));
  };
  return (
    <form class="row" onSubmit={join}>
      <input
        class="field grow"
        aria-label={t("home.code")}
        placeholder={t("home.code_short")}
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Button submit>{t("home.join")}</Button>
    </form>
  );
}

function Art() {
  return (
    <div class="art" inert>
      <div class="fan">
        {SHOWN_DEEDS.map((deed) => (
          <DeedCard key={deed} index={deed} />
        ))}
      </div>
      <div class="parade">
        <div class="dice">
          <span>
            <Die face={5} />
          </span>
          <span>
            <Die face={1} />
          </span>
        </div>
        {TOKENS.map((token) => (
          <Pawn key={token} token={token} />
        ))}
      </div>
    </div>
  );
}
