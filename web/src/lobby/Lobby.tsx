import { useEffect } from "preact/hooks";
import { spellCode } from "../app/codes";
import { navigate } from "../app/router";
import { useTitle } from "../app/screen";
import { toast } from "../app/toast";
import { Fingerprint } from "../fair/Fingerprint";
import type { Beat } from "../protocol/messages";
import { Chat } from "../room/Chat";
import { Invite } from "../room/Invite";
import { Members } from "../room/People";
import { useRoom } from "../room/room";
import { RulesLink } from "../rules/link";
import { Button } from "../ui/Button";
import { HomeLink } from "../ui/Logo";
import { PreferencesButton } from "../ui/Preferences";
import { Seats } from "./Seats";
import { SettingsForm } from "./SettingsForm";
import { Start } from "./Start";

export function Lobby() {
  const { room, info } = useRoom();
  useTitle(`Lobby ${spellCode(info.code)}`);
  // A lobby has no log, so its notices are shown as they come.
  useEffect(() => {
    const tell = (beat: Beat) => beat.event || toast(beat.text);
    room.watchers.add(tell);
    return () => void room.watchers.delete(tell);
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
        <Button tone="quiet" icon="leave" says="Leave the room" onClick={leave} />
      </header>
      <main>
        <h1 class="unseen">Lobby</h1>
        <div class="columns">
          <div class="stack">
            <section class="panel stack" aria-labelledby="invite">
              <h2 id="invite">Invite your friends</h2>
              <Invite />
            </section>
            <Seats />
            <section class="panel stack" aria-labelledby="people">
              <h2 id="people">People</h2>
              <Members />
            </section>
            <section class="panel stack" aria-labelledby="chat">
              <h2 id="chat">Chat</h2>
              <Chat />
            </section>
          </div>
          <div class="stack">
            <SettingsForm />
            <section class="panel stack" aria-labelledby="fair-dice">
              <h2 id="fair-dice">Fair dice</h2>
              <Fingerprint fingerprint={info.fingerprint} />
            </section>
          </div>
        </div>
        <Start />
      </main>
    </div>
  );
}
