import { afterEach, expect, test, vi } from "vitest";
import { alertIfHidden } from "./alerts";

afterEach(() => vi.unstubAllGlobals());

test.each([
  { hidden: true, pushed: false, done: ["shown"] },
  { hidden: true, pushed: true, done: [] },
  { hidden: false, pushed: true, done: ["closed"] },
])("a move is announced once, and only to someone who is not looking: %o", async (given) => {
  const done: string[] = [];
  const push = { data: { page: "/room/ABC" }, close: () => done.push("closed") };
  const worker = {
    active: {},
    getNotifications: async ({ tag }: { tag: string }) =>
      given.pushed && tag === "move /room/ABC" ? [push] : [],
    showNotification: async () => done.push("shown"),
  };
  const Notification = { permission: "granted" };
  const globals = {
    Notification,
    window: { Notification },
    document: Object.assign(new EventTarget(), { hidden: given.hidden }),
    location: { pathname: "/room/ABC" },
    navigator: { serviceWorker: { register: async () => worker } },
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  alertIfHidden("Your move", "ABC");
  await new Promise((settled) => setTimeout(settled));
  expect(done).toEqual(given.done);
});
