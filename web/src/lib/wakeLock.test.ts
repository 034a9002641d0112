import { beforeEach, expect, test, vi } from "vitest";
import { keepAwake } from "./wakeLock";

class Lock {
  released = false;
  release() {
    this.released = true;
  }
}

let locks: Lock[];
let tapping: boolean;
const held = () => locks.filter((lock) => !lock.released).length;
const settle = () => new Promise((resolve) => setImmediate(resolve));

function tap(...types: string[]) {
  tapping = true;
  for (const type of types) document.dispatchEvent(new Event(type));
  tapping = false;
}

beforeEach(() => {
  [locks, tapping] = [[], false];
  // As in WebKit, which refuses without a tap.
  const request = async () => {
    if (!tapping) throw new DOMException("no tap", "NotAllowedError");
    locks.push(new Lock());
    return locks.at(-1);
  };
  vi.stubGlobal("navigator", { wakeLock: { request } });
  vi.stubGlobal("document", new EventTarget());
});

test.each(["click", "touchend", "keydown"])("a refused lock is asked for on %s", async (type) => {
  keepAwake();
  await settle();
  expect(held()).toBe(0);
  tap(type);
  await settle();
  expect(held()).toBe(1);
});

test("one lock is held at a time, and a released one is replaced", async () => {
  keepAwake();
  for (const _ of [1, 2]) {
    await settle();
    tap("touchend", "click");
  }
  expect(locks).toHaveLength(1);
  locks[0].release();
  document.dispatchEvent(new Event("visibilitychange"));
  await settle();
  tap("click");
  expect([locks.length, held()]).toEqual([2, 1]);
});

test.each([true, false])("stopping lets the screen sleep (granted yet: %s)", async (granted) => {
  const stop = keepAwake();
  await settle();
  tap("click");
  if (granted) await settle();
  stop();
  await settle();
  tap("click");
  expect([locks.length, held()]).toEqual([1, 0]);
});

test("a browser without the lock is left alone", () => {
  vi.stubGlobal("navigator", {});
  const listen = vi.spyOn(document, "addEventListener");
  keepAwake()();
  expect(listen).not.toHaveBeenCalled();
});
