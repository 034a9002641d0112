import { useEffect, useState } from "preact/hooks";
import { useRoom } from "../game/socket";
import { spellCode } from "../lib/codes";
import { navigate } from "../lib/router";
import { useTitle } from "../lib/screen";
import { toast } from "../lib/toast";
import type { Beat, Settings } from "../protocol/messages";
import { Chat } from "../room/Chat";
import { Invite } from "../room/Invite";
import { Members, MyName } from "../room/People";
import { useSetting } from "../room/SettingRows";
import { PRESET } from "../settings/offered";
import { RulesLink } from "../settings/RulesLink";
import { tell } from "../text/phrase";
import { isolated, listed, t } from "../text/t";
import { Button } from "../ui/Button";
import { confirm } from "../ui/Confirm";
import { Segments } from "../ui/fields";
import { HomeLink } from "../ui/Logo";
import { lazyPart } from "../ui/lazy";
import { PreferencesButton } from "../ui/Preferences";
import { AddPlayer } from "./AddPlayer";
import { MoreSettings } from "./MoreSettings";
import { Seats } from "./Seats";
import { Start, seatsAreKept } from "./Start";

const NoticeSettings = lazyPart(() => import("../notices/NoticeSettings"));

export default function Lobby() {
  const { room, info } = useRoom();
  useTitle(t("lobby.title_with_code", { code: spellCode(info.code) }));
  // A lobby has no log, so its notices are shown as they come.
  useEffect(() => {
    const show = (beat: Beat) => beat.event || toast(tell(beat.phrase, [], beat.text));
    room.onShown.add(show);
    return () => void room.onShown.delete(show);
  }, [room]);
  const [sharing] = useState(history.state?.sharing);
  // A small phone has room for one of the two above Start. A guest has yet to give a name.
  const settingsFirst = room.hosting && !sharing;
  return (
    <div class="page lobby">
      <header class="masthead row">
        <HomeLink />
        <RulesLink rules={info.rules} class="button quiet" />
        <PreferencesButton />
        <Leave />
      </header>
      <main>
        <h1 class="unseen">{t("lobby.title")}</h1>
        <div class="columns">
          <div class="stack">
            <section class="panel" aria-label={t("lobby.invite")}>
              <Invite />
            </section>
            <section class="panel stack" aria-label={t("setting.seats")}>
              <Seats />
              <Preset />
              <Members only={({ seat }) => seat === null} />
              {!settingsFirst && <OnThisDevice />}
            </section>
          </div>
          <div class="stack">
            <MoreSettings />
            {settingsFirst && (
              <div class="panel stack">
                <OnThisDevice />
              </div>
            )}
            <section class="panel stack" aria-labelledby="chat">
              <h2 id="chat">{t("chat.title")}</h2>
              <Chat />
            </section>
          </div>
        </div>
        <Start />
      </main>
    </div>
  );
}

function OnThisDevice() {
  const { room, info } = useRoom();
  return (
    <>
      {room.device.players.value.length === 1 && <MyName />}
      <AddPlayer />
      {/* Whoever leaves has no other way to learn that the game needs them. */}
      {seatsAreKept(info) && <NoticeSettings />}
    </>
  );
}

function Preset() {
  const preset = useSetting<string>("rules", "preset", useRoom().info.rules.preset);
  return (
    <div class="preset">
      <Segments {...preset} choices={PRESET.choices()} />
      <small class="muted">{t(`lobby.preset.${preset.value as Settings["preset"]}`)}</small>
    </div>
  );
}

/** It asks first if the device is several people, or if they may only mean to come back later. */
function Leave() {
  const { room, info } = useRoom();
  const names = info.members.filter(({ id }) => room.device.has(id)).map(({ name }) => name);
  const leave = () => {
    room.ask({ type: "leave" });
    navigate("/");
  };
  const ask = () =>
    confirm(() => ({
      title: t("lobby.leave_title"),
      text: t("lobby.leave_text", { names: listed(names.map(isolated)) }),
      verb: t("lobby.leave"),
      onYes: leave,
    }));
  const askOverDays = () =>
    confirm(() => ({
      title: t("lobby.leave"),
      text: t("lobby.leave_days"),
      verb: t("lobby.keep_seat"),
      tone: "main",
      onYes: () => navigate("/"),
      others: [{ verb: t("lobby.give_up_seat"), run: names.length > 1 ? ask : leave }],
    }));
  const keepsSeat = seatsAreKept(info) && room.device.seated.value.length > 0;
  const onClick = keepsSeat ? askOverDays : names.length > 1 ? ask : leave;
  return <Button tone="quiet" icon="leave" label={t("lobby.leave")} onClick={onClick} />;
}
