import { Fingerprint } from "../fair/Fingerprint";
import { useRoom } from "../game/socket";
import { siteUrl } from "../lib/basePathAndBuild";
import { layout } from "../lib/screen";
import { ChangeDevice } from "../room/ChangeDevice";
import { RoomSetting } from "../room/SettingRows";
import { LIVE_SETTINGS } from "../settings/offered";
import { RulesLink } from "../settings/RulesLink";
import { tell } from "../text/phrase";
import { isolated, t } from "../text/t";
import { Button } from "../ui/Button";
import { confirm } from "../ui/Confirm";
import { ExitLinks } from "../ui/ExitLinks";
import { Toggle } from "../ui/fields";
import { Preferences } from "../ui/Preferences";
import { askToFinish } from "./finishSoon";
import { endingTurns } from "./prompts";
import { useTable } from "./ui_state";

export function Menu() {
  const { source, room, desk, info } = useTable();
  const knocking = room?.hosting && info.members?.some((member) => member.knocking);
  return (
    <div class="stack menu">
      <div class="shortcuts">
        {room && !room.you.value.onlooker && (
          <Button
            icon="people"
            tone={knocking ? "main" : "plain"}
            onClick={() => desk.show({ kind: "people" })}
          >
            {knocking ? t("menu.knocking") : t("menu.people")}
          </Button>
        )}
        <RulesLink rules={info.rules} class="button plain" />
        <ExitLinks code={source.code} />
      </div>
      <Preferences />
      {room && <RoomMenu />}
    </div>
  );
}

function RoomMenu() {
  const { room, info } = useRoom();
  const { desk, playing } = useTable();
  return (
    <>
      {layout.value === "tall" && room.device.seated.value.length > 0 && (
        <Toggle
          label={t("hand.show")}
          help={t("hand.help")}
          value={desk.hand.value}
          onChange={(on) => desk.showHand(on)}
        />
      )}
      {room.screen && (
        <a class="button plain" href={siteUrl(`/room/${info.code}`)}>
          {t("screens.leave")}
        </a>
      )}
      {playing !== null && <MySeat key={playing} seat={playing} />}
      {info.phase === "live" && room.device.seated.value.length > 0 && <ChangeDevice />}
      {room.hosting && info.phase === "live" && <Hosting />}
      {info.fingerprint && <h3 class="eyebrow">{t("fair.title")}</h3>}
      <Fingerprint fingerprint={info.fingerprint} />
    </>
  );
}

function MySeat({ seat }: { seat: number }) {
  const { room, info } = useRoom();
  const { desk } = useTable();
  // The device may pass to another player while the question is open.
  const by = room.you.value.member;
  const name = isolated(info.seats[seat].name);
  const shared = room.device.shared.value;
  const resign = () =>
    confirm(() => ({
      title: shared ? t("menu.resign_named", { name }) : t("menu.resign_title"),
      text: t("menu.resign_text"),
      verb: t("menu.resign"),
      onYes: () => room.send({ type: "give_up", by }).then(() => desk.show(null)),
    }));
  return (
    <>
      <h3 class="eyebrow">{shared ? name : t("menu.seat")}</h3>
      <div>
        <Toggle
          label={t("menu.stand_in")}
          help={t("menu.stand_in_help")}
          value={room.pending.value(`stand_in.${seat}`, info.seats[seat].stand_in)}
          onChange={(on) => room.change(`stand_in.${seat}`, on, { type: "stand_in", seat, on })}
        />
        <Toggle
          label={t("menu.end_turns")}
          help={t("menu.end_turns_help")}
          {...endingTurns(room)}
        />
        {info.rules.rent === "ask" && (
          <Toggle label={t("menu.always_claim")} {...room.standingOrder("always_claim")} />
        )}
      </div>
      <Button
        icon="timer"
        refusal={tell(room.you.value.finish_refusal)}
        onClick={() => askToFinish(room, by, "propose", () => desk.show(null))}
      >
        {t("finish.menu")}
      </Button>
      {!room.hosting && (
        <Button
          icon="pause"
          refusal={
            room.you.value.may_ask_pause
              ? null
              : t(info.paused ? "room.paused" : "room.ask_pause_once")
          }
          onClick={() => room.send({ type: "ask_pause" }).then(() => desk.show(null))}
        >
          {t("menu.ask_pause")}
        </Button>
      )}
      <Button
        icon="flag"
        refusal={info.seats[seat].resigning ? t("menu.resigning") : null}
        onClick={resign}
      >
        {t("menu.resign")}
      </Button>
    </>
  );
}

function Hosting() {
  const { room, info } = useRoom();
  const { desk } = useTable();
  const close = () => desk.show(null);
  const abandon = () =>
    confirm(() => ({
      title: t("menu.abandon_title"),
      text: t("menu.abandon_text"),
      verb: t("menu.abandon"),
      onYes: () => room.send({ type: "abandon" }).then(close),
    }));
  return (
    <>
      <h3 class="eyebrow">{t("menu.host")}</h3>
      <div>
        {LIVE_SETTINGS.map((setting) => (
          <RoomSetting key={setting.key} setting={setting} />
        ))}
      </div>
      <div class="shortcuts">
        <Button
          icon={info.paused ? "play" : "pause"}
          onClick={() => room.send({ type: "pause", on: !info.paused }).then(close)}
        >
          {info.paused ? t("menu.resume") : t("menu.pause")}
        </Button>
        <Button onClick={abandon}>{t("menu.abandon")}</Button>
      </div>
    </>
  );
}
