import { effect, signal } from "@preact/signals";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Connection } from "./connection";

class Socket {
  static OPEN = 1;
  static all: Socket[] = [];
  readyState = 1;
  sent: string[] = [];
  onmessage?: (event: { data: string }) => void;
  onclose?: () => void;
  constructor() {
    Socket.all.push(this);
  }
  send(data: string) {
    this.sent.push(JSON.parse(data).type);
  }
  close() {}
  hear(type: string) {
    this.onmessage?.({ data: JSON.stringify({ type }) });
  }
}

const fetched = vi.fn<typeof fetch>();
const answerWith = (status: number) => fetched.mockResolvedValue(new Response(null, { status }));
const hang = () =>
  fetched.mockImplementation(
    (_url, options) =>
      new Promise((_resolve, reject) => options?.signal?.addEventListener("abort", reject)),
  );

function connect() {
  const [lost, hear] = [vi.fn(), vi.fn()];
  const hello = () => ({ type: "hello", protocol: 1 }) as const;
  const connection = new Connection("BCDFGH", { hello, hear, lost });
  Socket.all[0].hear("update");
  return { connection, lost, hear, socket: Socket.all[0] };
}

beforeEach(() => {
  vi.useFakeTimers();
  Socket.all = [];
  vi.stubGlobal("WebSocket", Socket);
  fetched.mockReset();
  answerWith(200);
  vi.stubGlobal("fetch", fetched);
  vi.stubGlobal("window", globalThis);
  vi.stubGlobal("location", { origin: "http://host" });
  vi.stubGlobal("document", new EventTarget());
  vi.stubGlobal("addEventListener", () => {});
});
afterEach(() => vi.useRealTimers());

test("a quiet socket that answers its pings is kept", () => {
  const { lost, socket } = connect();
  for (let ping = 0; ping < 12; ping++) {
    vi.advanceTimersByTime(5000);
    socket.hear("pong");
  }
  expect([socket.sent.length, lost.mock.calls.length]).toEqual([12, 0]);
});

test("a backlog is drawn once, in order, and before the loss of its socket", () => {
  const { hear, lost, socket } = connect();
  const [heard, draw] = [signal(0), vi.fn()];
  hear.mockImplementation(() => heard.value++);
  effect(() => void draw(heard.value));
  for (let update = 1; update < 500; update++) socket.hear("update");
  socket.hear("done");
  vi.advanceTimersByTime(20);
  expect(draw.mock.calls).toEqual([[0], [501]]);
  expect([hear.mock.calls[0], hear.mock.calls[500]]).toEqual([
    [{ type: "update" }, 500],
    [{ type: "done" }, 0],
  ]);
  socket.hear("said");
  socket.onclose?.();
  expect(hear.mock.invocationCallOrder[501]).toBeLessThan(lost.mock.invocationCallOrder[0]);
});

test("a frozen server is left within ten seconds", async () => {
  connect();
  await vi.advanceTimersByTimeAsync(9500);
  expect(Socket.all).toHaveLength(2);
});

test("it is left sooner after a command, or when the phone wakes", async () => {
  connect().connection.send({ type: "hurry", id: "1" });
  await vi.advanceTimersByTimeAsync(6000);
  Socket.all[1].hear("update");
  document.dispatchEvent(new Event("visibilitychange"));
  await vi.advanceTimersByTimeAsync(2500);
  expect(Socket.all).toHaveLength(3);
});

test("whoever is turned away does not come back", async () => {
  connect().socket.hear("turned_away");
  await vi.advanceTimersByTimeAsync(60_000);
  expect(Socket.all).toHaveLength(1);
});

test.each([
  ["refuses connections", () => fetched.mockRejectedValue(new TypeError()), 4000],
  ["is a proxy's 502", () => answerWith(502), 4000],
  ["is a proxy's 503", () => answerWith(503), 4000],
  ["is a proxy's 404", () => answerWith(404), 4000],
  ["drops every packet", hang, 12_000],
])("no socket is tried while the address %s", async (_how, fail, backInMs) => {
  const { socket } = connect();
  fail();
  socket.onclose?.();
  await vi.advanceTimersByTimeAsync(104_000);
  expect(Socket.all).toHaveLength(1);
  expect(fetched.mock.calls.length).toBeLessThan(60);
  answerWith(200);
  for (let ms = 0; ms < backInMs && Socket.all.length === 1; ms += 100) {
    await vi.advanceTimersByTimeAsync(100);
  }
  expect(Socket.all).toHaveLength(2);
});

test("a server that reports a full disk is still joined", async () => {
  fetched.mockImplementation(
    async (url) => new Response(null, { status: url === "/" ? 200 : 503 }),
  );
  connect().socket.onclose?.();
  await vi.advanceTimersByTimeAsync(200);
  expect(Socket.all).toHaveLength(2);
});

test("waking twice in an outage opens one socket, at once", async () => {
  const { socket } = connect();
  hang();
  socket.onclose?.();
  await vi.advanceTimersByTimeAsync(1000);
  answerWith(200);
  for (const _ of [1, 2]) document.dispatchEvent(new Event("visibilitychange"));
  await vi.advanceTimersByTimeAsync(0);
  expect(Socket.all).toHaveLength(2);
  await vi.advanceTimersByTimeAsync(7000);
  expect(Socket.all).toHaveLength(2);
});

test("leaving the room in an outage ends the attempts", async () => {
  const { connection, socket } = connect();
  hang();
  socket.onclose?.();
  await vi.advanceTimersByTimeAsync(1000);
  answerWith(200);
  connection.close();
  await vi.advanceTimersByTimeAsync(60_000);
  expect([Socket.all.length, fetched.mock.calls.length]).toEqual([1, 1]);
});
