import { useEffect, useState } from "preact/hooks";
import { storedHostKey } from "../api/hostKey";
import { ask, me } from "../api/http";
import { DeedCard } from "../board/DeedCard";
import { Die } from "../board/Dice";
import { Pawn } from "../board/Pawn";
import { siteUrl } from "../lib/basePathAndBuild";
import { tvSized, useTitle } from "../lib/screen";
import { TOKENS } from "../protocol/facts";
import type { Listing, Rooms } from "../protocol/messages";
import { CodeForm } from "../room/CodeForm";
import { RoomList } from "../room/RoomList";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Logo } from "../ui/Logo";
import { PasswordForm } from "../ui/Password";
import { PreferencesButton } from "../ui/Preferences";
import { AgainstBots, WithFriends } from "./WaysToPlay";

const SHOWN_DEEDS = [19, 24, 39];
const REFRESH_MS = 5000;
const PATIENCE_MS = 1000;
/** More would push Play against bots off a small phone's first screen. */
const SHOWN_GAMES = 2;
const NO_ROOMS: Rooms = { public: [], mine: [] };

export function Home() {
  useTitle("");
  return (
    <main class="home felt">
      <div class="page">
        <header class="masthead row">
          <h1>
            <Logo />
          </h1>
          <nav class="row" aria-label={t("home.site")}>
            <a class="button quiet" href={siteUrl("/rules")}>
              <Icon name="book" /> <span class="optional">{t("ui.how_to_play")}</span>
            </a>
            <a class="button quiet" href={siteUrl("/me")}>
              <Icon name="trophy" /> <span class="optional">{t("home.my_page")}</span>
            </a>
            <PreferencesButton />
          </nav>
        </header>
        <div class="stack ways">{me.value?.locked ? <Locked /> : <Ways />}</div>
        <Art />
        <footer class="stack">
          <nav class="row wrap more-ways" aria-label={t("home.more")}>
            <a href={siteUrl("/puzzles")}>{t("home.puzzles")}</a>
            <a href={siteUrl("/analysis")}>{t("home.analysis")}</a>
            <a href={siteUrl("/events")}>{t("home.tournament")}</a>
            {tvSized.value && <a href={siteUrl("/tv")}>{t("home.tv")}</a>}
          </nav>
          {storedHostKey() && <a href={siteUrl("/host")}>{t("home.hosting")}</a>}
          <small>{t("home.legal")}</small>
        </footer>
      </div>
    </main>
  );
}

function Locked() {
  return (
    <section class="panel stack">
      <h2>{t("password.title")}</h2>
      <PasswordForm />
      <CodeForm />
    </section>
  );
}

/** One section under another. They wait for the lists, which would move a button under a finger. */
function Ways() {
  const rooms = useRooms();
  if (!rooms) return null;
  const others = rooms.public.filter(({ code }) => !rooms.mine.some((own) => own.code === code));
  return (
    <>
      <Unfinished rooms={rooms.mine.filter((own) => own.phase !== "over" || own.needs_you)} />
      <AgainstBots />
      <WithFriends />
      <RoomList title={t("home.open")} rooms={others.filter(({ phase }) => phase === "lobby")} />
      <RoomList title={t("home.live")} rooms={others.filter(({ phase }) => phase === "live")} />
    </>
  );
}

function useRooms(): Rooms | null {
  const [rooms, setRooms] = useState<Rooms | null>(null);
  useEffect(() => {
    // A failure keeps the old lists, and the next refresh tries again.
    const doWithout = () => setRooms((known) => known ?? NO_ROOMS);
    const refresh = () => ask<Rooms>("GET", "/api/rooms").then(setRooms, doWithout);
    refresh();
    const patience = setTimeout(doWithout, PATIENCE_MS);
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
    return () => {
      clearTimeout(patience);
      clearInterval(timer);
    };
  }, []);
  return rooms;
}

function Unfinished({ rooms }: { rooms: Listing[] }) {
  const [all, setAll] = useState(false);
  const shown = all ? rooms : rooms.slice(0, SHOWN_GAMES);
  return (
    <RoomList title={t("home.mine")} rooms={shown} own>
      {shown.length < rooms.length && (
        <Button small tone="quiet" onClick={() => setAll(true)}>
          {t("home.all_games", { count: rooms.length })}
        </Button>
      )}
    </RoomList>
  );
}

function Art() {
  return (
    <div class="art">
      <div class="fan" inert>
        {SHOWN_DEEDS.map((deed) => (
          <DeedCard key={deed} index={deed} />
        ))}
      </div>
      <div class="parade" inert>
        <div class="dice">
          <Die face={5} />
          <Die face={1} />
        </div>
        {TOKENS.map((token) => (
          <Pawn key={token} token={token} />
        ))}
      </div>
      <p>{t("home.pitch")}</p>
    </div>
  );
}
