import { Fingerprint } from "../fair/Fingerprint";
import { MoveDevice } from "../room/Invite";
import { RoomSetting } from "../room/SettingsForm";
import { LIVE_SETTINGS } from "../settings/offered";
import { RulesLink } from "../settings/RulesLink";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { confirm } from "../ui/Confirm";
import { Exits } from "../ui/Exits";
import { Toggle } from "../ui/fields";
import { Preferences } from "../ui/Preferences";
import { useTable } from "./desk";

export function Menu() {
  const { room, desk, info, playing } = useTable();
  const knocking = room.hosting && info.members.some((member) => member.knocking);
  return (
    <div class="stack menu">
      <div class="shortcuts">
        {!room.you.value.onlooker && (
          <Button
            icon="people"
            tone={knocking ? "main" : "plain"}
            onClick={() => desk.show({ kind: "people" })}
          >
            {knocking ? t("menu.knocking") : t("menu.people")}
          </Button>
        )}
        <RulesLink rules={info.rules} class="button plain" />
        <Exits code={info.code} />
      </div>
      <Preferences />
      {playing !== null && <MySeat seat={playing} />}
      {room.hosting && info.phase === "live" && <Hosting />}
      {info.fingerprint && <h3 class="eyebrow">{t("fair.title")}</h3>}
      <Fingerprint fingerprint={info.fingerprint} />
    </div>
  );
}

function MySeat({ seat }: { seat: number }) {
  const { room, desk, info } = useTable();
  const resign = () =>
    confirm(() => ({
      title: t("menu.resign_title"),
      text: t("menu.resign_text"),
      verb: t("menu.resign"),
      onYes: () => room.send({ type: "give_up" }).then(() => desk.show(null)),
    }));
  return (
    <>
      <h3 class="eyebrow">{t("menu.seat")}</h3>
      <div>
        <Toggle
          label={t("menu.stand_in")}
          help={t("menu.stand_in_help")}
          value={room.pending.value("stand_in", info.seats[seat].stand_in)}
          onChange={(on) => room.change("stand_in", on, { type: "stand_in", seat, on })}
        />
        {info.rules.rent === "ask" && (
          <Toggle label={t("menu.always_claim")} {...room.standingOrder("always_claim")} />
        )}
      </div>
      <MoveDevice />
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
  const { room, desk, info } = useTable();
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
