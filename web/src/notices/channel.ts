import { signal } from "@preact/signals";
import { ask } from "../api/http";
import { hasNotifications, notifier } from "../lib/alerts";
import { siteUrl } from "../lib/basePathAndBuild";
import { prefer, readStored, store } from "../lib/prefs";
import type { NoticeState, PushEndpoint, QuietTime } from "../protocol/messages";
import { t } from "../text/t";

export type Way = NonNullable<NoticeState["way"]>;

const ROUTE = "/api/notices";

export const noticeState = signal<NoticeState | null>(null);

let latest: Promise<unknown> = Promise.resolve();

/** One at a time, so that a renewal cannot undo a choice that was made meanwhile. */
function inTurn(work: () => Promise<NoticeState>): Promise<void> {
  const done = latest.then(work).then((state) => {
    noticeState.value = state;
  });
  latest = done.catch(() => {});
  return done;
}

export const isAtPushSite = ({ push_site }: NoticeState) =>
  !!push_site && new URL(push_site).origin === location.origin;

export const browserCanPush = () => hasNotifications() && "PushManager" in window;

export const canPush = (state: NoticeState) =>
  !!state.push_key && isAtPushSite(state) && browserCanPush();

async function subscribe(key: string): Promise<PushEndpoint> {
  const { pushManager } = (await notifier()) as ServiceWorkerRegistration;
  const bytes = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
  const applicationServerKey = Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
  const old = await pushManager.getSubscription();
  const oldKey = new Uint8Array(old?.options.applicationServerKey ?? new ArrayBuffer(0));
  // The site has a new key if it has lost its database.
  if (old && `${oldKey}` !== `${applicationServerKey}`) await old.unsubscribe();
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  const { p256dh, auth } = made.toJSON().keys ?? {};
  return { endpoint: made.endpoint, p256dh, auth };
}

function pushFailed(): never {
  throw new Error(t("push.browser_failed"));
}

async function send(state: NoticeState, way: Way, quiet?: QuietTime): Promise<NoticeState> {
  const key = way === "push" && state.push_key;
  const subscription = key ? await subscribe(key).catch(pushFailed) : null;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const chosen = await ask<NoticeState>("PUT", ROUTE, { way, zone, subscription, quiet });
  store("notices", way);
  return chosen;
}

export const choose = (state: NoticeState, way: Way, quiet?: QuietTime) =>
  inTurn(() => send(state, way, quiet));

/** iPhones do not say when a subscription changes, and the language or time zone may have too. */
export function renew(): Promise<void> {
  return inTurn(async () => {
    const state = await ask<NoticeState>("GET", ROUTE);
    // Only a tap makes a topic, since someone has to enter it in the app.
    const way = state.way ?? (readStored("notices") === "push" ? "push" : null);
    if (!way || (way === "push" && !canPush(state))) return state;
    if (way === "push" && Notification.permission !== "granted") return ask("DELETE", ROUTE);
    return send(state, way).catch(() => state);
  });
}

export function turnOff(): Promise<void> {
  return inTurn(async () => {
    const state = await ask<NoticeState>("DELETE", ROUTE);
    store("notices", null);
    prefer({ alerts: false });
    const worker = await navigator.serviceWorker?.getRegistration(siteUrl("/"));
    // The server has forgotten it, so nothing depends on this.
    worker?.pushManager
      ?.getSubscription()
      .then((subscription) => subscription?.unsubscribe())
      .catch(() => {});
    return state;
  });
}

export const sendTest = () => ask("POST", `${ROUTE}/test`);
