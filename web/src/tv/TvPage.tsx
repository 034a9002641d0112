import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Entry } from "../game/socket";
import { readCode } from "../lib/codes";
import { navigate } from "../lib/router";
import { onTv, useTitle } from "../lib/screen";
import { RoomFrame } from "../room/RoomFrame";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { MessagePage } from "../ui/MessagePage";
import { TvLobby } from "./TvLobby";
import { TvTable } from "./TvTable";
import "./tv.css";

const AS_SCREEN: Entry = { screen: true };

/** A room's big screen. With no code, it asks for one. */
export default function TvPage({ code }: { code: string }) {
  useLayoutEffect(() => {
    onTv.value = true;
    document.documentElement.classList.add("on-tv");
    return () => {
      onTv.value = false;
      document.documentElement.classList.remove("on-tv");
    };
  }, []);
  if (!code) return <CodeForm />;
  return (
    <RoomFrame code={code} entry={AS_SCREEN} onEnter={() => {}} Lobby={TvLobby} Table={TvTable} />
  );
}

function CodeForm() {
  const [typed, setTyped] = useState("");
  useTitle(t("screens.title"));
  useEffect(() => document.querySelector("input")?.focus(), []);
  const show = (event: Event) => {
    event.preventDefault();
    if (typed.trim()) navigate(`/tv/${encodeURIComponent(readCode(typed))}`);
  };
  return (
    <MessagePage title={t("home.tv")} text={t("tv.ask_code")}>
      <form class="row" onSubmit={show}>
        <input
          class="field grow"
          aria-label={t("invite.code")}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Button submit tone="main">
          {t("tv.show")}
        </Button>
      </form>
    </MessagePage>
  );
}
