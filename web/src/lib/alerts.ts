import { siteUrl } from "./basePathAndBuild";

const TAG = "move";
const BUZZ = [150, 80, 150];

/** Browsers have these only over HTTPS, and iPhones only for a site on the Home Screen. */
export const hasNotifications = () => "Notification" in window && "serviceWorker" in navigator;

/** Call from a tap. */
export async function allowAlerts(): Promise<"allowed" | "blocked" | "missing"> {
  if (!hasNotifications()) return "missing";
  if ((await Notification.requestPermission()) !== "granted") return "blocked";
  return (await notifier()) ? "allowed" : "blocked";
}

/** Android shows notifications only through a service worker. */
export async function notifier(): Promise<ServiceWorkerRegistration | null> {
  if (!hasNotifications() || Notification.permission !== "granted") return null;
  const registering = navigator.serviceWorker.register(siteUrl("/notifications.js"));
  return registering.then(whenActive).catch(() => null);
}

/** Not `serviceWorker.ready`, which never comes to a page at "/games", outside the worker's scope. */
function whenActive(made: ServiceWorkerRegistration): Promise<ServiceWorkerRegistration | null> {
  return new Promise((settle) => {
    const coming = made.installing ?? made.waiting;
    if (made.active || !coming) settle(made.active && made);
    else coming.addEventListener("statechange", () => settle(whenActive(made)), { once: true });
  });
}

/** Notify and vibrate if the tab is hidden. Gives the way to take the notification back. */
export function alertIfHidden(title: string, body: string): () => void {
  // A pushed notice of this move has the same tag: see public/notifications.js.
  const tag = `${TAG} ${location.pathname}`;
  const options = {
    body,
    tag,
    icon: siteUrl("/icons/192.png"),
    vibrate: BUZZ,
    data: location.href,
  };
  const shown = notifier().then(async (worker) => {
    const pushed = (await worker?.getNotifications({ tag }))?.some((each) => each.data?.page);
    if (document.hidden && !pushed) {
      navigator.vibrate?.(BUZZ);
      await worker?.showNotification(title, options);
    }
    return worker;
  });
  const takeBack = () => {
    document.removeEventListener("visibilitychange", takeBack);
    shown
      .then(async (worker) => {
        for (const each of (await worker?.getNotifications({ tag })) ?? []) each.close();
      })
      .catch(() => {});
  };
  if (document.hidden) document.addEventListener("visibilitychange", takeBack);
  else takeBack();
  return takeBack;
}
