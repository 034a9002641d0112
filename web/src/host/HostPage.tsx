import { useState } from "preact/hooks";
import { showError } from "../api/http";
import { siteUrl } from "../lib/basePathAndBuild";
import { pageOf } from "../lib/codes";
import { useTitle } from "../lib/screen";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { HomeLink } from "../ui/Logo";
import { MessagePage } from "../ui/MessagePage";
import { PreferencesButton } from "../ui/Preferences";
import { Notices } from "./Notices";
import { Rooms } from "./Rooms";
import { askHost, isWrongKey } from "./requests";
import { Backups, SecretLink, Server } from "./Upkeep";
import { useHostState } from "./useHostState";
import { WaysIn } from "./WaysIn";
import { waitingRoom } from "./waitingRoom";
import "./host.css";

export default function HostPage() {
  const [stopped, setStopped] = useState(false);
  useTitle(t("home.hosting"));
  const stop = () => askHost("POST", "/stop").then(() => setStopped(true), showError);
  if (!stopped) return <Running onStop={stop} />;
  return <Gone title={t("hosting.stopped_title")} text={t("hosting.stopped")} />;
}

/** It has no way home, since that page is gone too. */
function Gone(props: { title: string; text: string; onRetry?: () => unknown }) {
  return (
    <main class="centred message">
      <div class="panel stack">
        <h1>{props.title}</h1>
        <p>{props.text}</p>
        {props.onRetry && <Button onClick={props.onRetry}>{t("door.try_again")}</Button>}
      </div>
    </main>
  );
}

function Running({ onStop }: { onStop: () => unknown }) {
  const { state, change, load } = useHostState();
  if (isWrongKey(state)) {
    return <MessagePage title={t("hosting.locked_title")} text={t("hosting.wrong_key")} />;
  }
  if (state instanceof Error) {
    const text = state.message === t("error.unreachable") ? t("hosting.silent") : state.message;
    return <Gone title={t("ui.not_loaded_title")} text={text} onRetry={load} />;
  }
  if (!state) return <MessagePage />;
  const room = waitingRoom();
  const panel = { state, change };
  return (
    <div class="page hosting">
      <header class="masthead row">
        <HomeLink />
        <PreferencesButton />
      </header>
      <main class="stack">
        <div class="row wrap">
          <h1 class="grow">{t("home.hosting")}</h1>
          <a class="button main" href={siteUrl(pageOf(room) ?? "/")}>
            <Icon name="dice" /> {room ? t("hosting.to_room") : t("hosting.play")}
          </a>
        </div>
        <div class="columns">
          <div class="stack">
            <WaysIn {...panel} />
            <Rooms />
            <Notices {...panel} />
          </div>
          <div class="stack">
            <Backups {...panel} />
            <SecretLink {...panel} />
            <Server state={state} onStop={onStop} />
          </div>
        </div>
      </main>
    </div>
  );
}
