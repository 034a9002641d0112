import { useEffect, useState } from "preact/hooks";
import { showError } from "../api/http";
import { allowAlerts, hasNotifications } from "../lib/alerts";
import { prefer, prefs } from "../lib/prefs";
import { toast } from "../lib/toast";
import type { NoticeState, QuietTime } from "../protocol/messages";
import { language } from "../text/language";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { CopyField } from "../ui/CopyField";
import { Select, Setting, Toggle } from "../ui/fields";
import {
  canPush,
  choose,
  isAtPushSite,
  noticeState,
  renew,
  sendTest,
  turnOff,
  type Way,
} from "./channel";
import "./notices.css";

const NIGHT = { begins: 22, ends: 8 };
const NEVER = { begins: 0, ends: 0 };

/** Why nothing reaches this device once the site is closed, and what would change that. */
function whyNoWay(state: NoticeState): string {
  if (!state.push_site) return t("push.needs_host");
  if (!state.push_key) return t("push.needs_extra");
  if (!isAtPushSite(state)) return t("push.needs_address", { address: state.push_site });
  return t("push.needs_browser");
}

/** Call from a tap. It takes the best way that works, down to alerts from a hidden tab. */
async function turnOn(state: NoticeState): Promise<void> {
  const answer = await allowAlerts();
  prefer({ alerts: answer === "allowed" });
  if (answer === "allowed" && canPush(state)) {
    await choose(state, "push").catch((error) =>
      state.ntfy_server ? choose(state, "ntfy") : Promise.reject(error),
    );
  } else if (state.ntfy_server) await choose(state, "ntfy");
  else if (answer === "blocked") toast(t("push.blocked"));
}

/** One switch for both a hidden tab's alerts and the notices that reach a closed phone. */
export default function NoticeSettings() {
  const [failure, setFailure] = useState("");
  const [busy, setBusy] = useState(false);
  useEffect(() => {
    renew().catch((error) => setFailure(error.message));
  }, []);
  const state = noticeState.value;
  if (!state) return failure ? <Bare why={failure} /> : null;

  const { way } = state;
  const hasWay = !!way || canPush(state) || !!state.ntfy_server;
  const tabOnly = !way && prefs.value.alerts && window.Notification?.permission === "granted";
  const turn = async (on: boolean) => {
    if (busy) return;
    setBusy(true);
    await (on ? turnOn(state) : turnOff()).catch(showError);
    setBusy(false);
  };
  const byApp = way ? way === "ntfy" : !canPush(state);
  if (!hasWay && !hasNotifications())
    return <Bare why={`${t("push.not_here")} ${whyNoWay(state)}`} />;
  const help = hasWay
    ? t(tabOnly ? "push.tab_only" : byApp ? "push.by_ntfy" : "push.by_push")
    : `${t("push.tab_only")} ${whyNoWay(state)}`;
  return (
    <>
      <Toggle label={t("push.switch")} help={help} value={!!way || tabOnly} onChange={turn} />
      {tabOnly && hasWay && !busy && (
        <div class="notice-part">
          <Button small onClick={() => turn(true)}>
            {t("push.when_closed")}
          </Button>
        </div>
      )}
      {way && <Details state={state} way={way} />}
    </>
  );
}

/** With no switch, since none would do anything. */
function Bare({ why }: { why: string }) {
  return (
    <Setting name={t("push.switch")} help={why}>
      {null}
    </Setting>
  );
}

function Details({ state, way }: { state: NoticeState; way: Way }) {
  const { quiet, topic, ntfy_server: server } = state;
  const setQuiet = (hours: QuietTime) => choose(state, way, hours).catch(showError);
  const test = () =>
    sendTest().then(
      () => toast(t("push.test_sent")),
      (error) => {
        showError(error);
        // The subscription may have ended, and the next one must be a new one.
        if (error.key === "push.ended") turnOff().catch(() => {});
      },
    );
  const isQuiet = quiet.begins !== quiet.ends;
  const hour = (end: keyof QuietTime, other: number) => (
    <Select
      label={t(`push.quiet_${end}`)}
      choices={hours().filter(([each]) => each !== other)}
      value={quiet[end]}
      onChange={(chosen) => setQuiet({ ...quiet, [end]: chosen })}
    />
  );
  return (
    <div class="notice-part stack">
      {topic && server && (
        <>
          <p>{t("push.ntfy_steps", { server })}</p>
          <CopyField label={t("push.topic")} text={topic} />
          <small class="muted">{t("push.ntfy_note")}</small>
        </>
      )}
      <div class="row">
        <Button small icon="send" onClick={test}>
          {t("push.send_test")}
        </Button>
      </div>
      <Toggle
        label={t("push.quiet")}
        help={t("push.quiet_help")}
        value={isQuiet}
        onChange={(on) => setQuiet(on ? NIGHT : NEVER)}
      />
      {isQuiet && (
        <div class="row">
          {hour("begins", quiet.ends)} – {hour("ends", quiet.begins)}
        </div>
      )}
    </div>
  );
}

function hours(): [number, string][] {
  const clock = new Intl.DateTimeFormat(language.value.locale, {
    timeStyle: "short",
    timeZone: "UTC",
  });
  return Array.from({ length: 24 }, (_, hour) => [hour, clock.format(hour * 3_600_000)]);
}
