import { useEffect } from "preact/hooks";
import { Fingerprint } from "../fair/Fingerprint";
import { useRoom } from "../game/socket";
import { spellCode } from "../lib/codes";
import { navigate } from "../lib/router";
import { useTitle } from "../lib/screen";
import { toast } from "../lib/toast";
import type { Beat } from "../protocol/messages";
import { Chat } from "../room/Chat";
import { Invite } from "../room/Invite";
import { Members } from "../room/People";
import { TvScreens } from "../room/TvScreens";
import { RulesLink } from "../settings/RulesLink";
import { tell } from "../text/phrase";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { HomeLink } from "../ui/Logo";
import { PreferencesButton } from "../ui/Preferences";
import { Seats } from "./Seats";
import { SettingsForm } from "./SettingsForm";
import { Start } from "./Start";

export default function Lobby() {
  const { room, info } = useRoom();
  useTitle(t("lobby.title_with_code", { code: spellCode(info.code) }));
  // A lobby has no log, so its notices are shown as they come.
  useEffect(() => {
    const show = (beat: Beat) => beat.event || toast(tell(beat.phrase, [], beat.text));
    room.onShown.add(show);
    return () => void room.onShown.delete(show);
  }, [room]);
  const leave = () => {
    room.ask({ type: "leave" });
    navigate("/");
  };
  return (
    <div class="page lobby">
      <header class="masthead row">
        <HomeLink />
        <RulesLink rules={info.rules} class="button quiet" />
        <PreferencesButton />
        <Button tone="quiet" icon="leave" label={t("lobby.leave")} onClick={leave} />
      </header>
      <main>
        <h1 class="unseen">{t("lobby.title")}</h1>
        <div class="columns">
          <div class="stack">
            <section class="panel stack" aria-labelledby="invite">
              <h2 id="invite">{t("lobby.invite")}</h2>
              <Invite />
            </section>
            <Seats />
            <section class="panel stack" aria-labelledby="screens">
              <h2 id="screens">{t("screens.title")}</h2>
              <TvScreens />
            </section>
            <section class="panel stack" aria-labelledby="people">
              <h2 id="people">{t("people.title")}</h2>
              <Members />
            </section>
            <section class="panel stack" aria-labelledby="chat">
              <h2 id="chat">{t("chat.title")}</h2>
              <Chat />
            </section>
          </div>
          <div class="stack">
            <SettingsForm />
            <section class="panel stack" aria-labelledby="fair-dice">
              <h2 id="fair-dice">{t("fair.title")}</h2>
              <Fingerprint fingerprint={info.fingerprint} />
            </section>
          </div>
        </div>
        <Start />
      </main>
    </div>
  );
}
