import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Connection } from "./connection";

class Socket {
  static OPEN = 1;
  static all: Socket[] = [];
  readyState = 1;
  sent: string[] = [];
  onmessage?: (event: { data: string }) => void;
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

function connect() {
  const lost = vi.fn();
  const hello = () => ({ type: "hello", protocol: 1 }) as const;
  const connection = new Connection("BCDFGH", { hello, hear: () => {}, lost });
  Socket.all[0].hear("update");
  return { connection, lost, socket: Socket.all[0] };
}

beforeEach(() => {
  vi.useFakeTimers();
  Socket.all = [];
  vi.stubGlobal("WebSocket", Socket);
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

test("a frozen server is left within ten seconds", () => {
  connect();
  vi.advanceTimersByTime(9500);
  expect(Socket.all).toHaveLength(2);
});

test("it is left sooner after a command, or when the phone wakes", () => {
  connect().connection.send({ type: "hurry", id: "1" });
  vi.advanceTimersByTime(6000);
  Socket.all[1].hear("update");
  document.dispatchEvent(new Event("visibilitychange"));
  vi.advanceTimersByTime(2500);
  expect(Socket.all).toHaveLength(3);
});

test("whoever is turned away does not come back", () => {
  connect().socket.hear("turned_away");
  vi.advanceTimersByTime(60_000);
  expect(Socket.all).toHaveLength(1);
});
