// It shows pushed notices, and answers a tap. It caches nothing, so it can keep no old client alive.
const ASKING_MS = 3000;
/** A tab's alert that is older than this may be of an earlier move. */
const SAME_MOVE_MS = 600_000;

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => event.waitUntil(announce(event)));

self.addEventListener("notificationclick", (event) => {
  const { data } = event.notification;
  event.notification.close();
  event.waitUntil(show(data.page ?? data));
});

/** It always shows something, since Safari ends a subscription whose pushes do not. */
async function announce(event) {
  const home = self.registration.scope;
  const plain = ["Pass Go", { data: { page: home } }];
  const [title, options] = await read(event).catch(() => plain);
  await self.registration.showNotification(title, { ...options, icon: `${home}icons/192.png` });
}

async function read(event) {
  const { title, body, lang, navigate, data } = event.data.json().notification;
  // A notice names no game, but the site tells its reader where it leads.
  const page = await fetch(navigate, { signal: AbortSignal.timeout(ASKING_MS) }).then(
    (answer) => answer.url,
    () => navigate,
  );
  const options = { body, lang, data: { page } };
  if (data.kind !== "move" && data.kind !== "reminder") return [title, options];
  // As in lib/alerts.ts, so that this takes the place of a tab's alert, with no second sound.
  const tag = `move ${new URL(page).pathname}`;
  const alerted = (await self.registration.getNotifications({ tag })).some(
    (shown) => !shown.data.page && Date.now() - shown.timestamp < SAME_MOVE_MS,
  );
  return [title, { ...options, tag, renotify: !alerted }];
}

async function show(url) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((each) => each.url === url);
  await (tab ? tab.focus() : self.clients.openWindow(url));
}
