import { batch } from "@preact/signals";
import { noteBuild, reloadIfStale, siteUrl } from "../lib/basePathAndBuild";
import type { ClientMessage, Hello, ServerMessage } from "../protocol/messages";

/** A socket that has been quiet this long is pinged, and sooner if a command is unanswered. */
const QUIET_MS = 5000;
const UNANSWERED_MS = 1500;
const PATIENCE_MS = 4000;
const OPENING_PATIENCE_MS = 8000;
/** A phone that wakes often holds a dead socket that looks open. */
const WAKING_PATIENCE_MS = 2000;
const BLOCKED_AFTER = 3;
/** Messages that come together are drawn once. One by one, a backlog would take minutes. */
const GATHER_MS = 8;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 4000;

interface Listener {
  /** `returning` if the tab has been hidden since the server last answered. */
  hello(returning: boolean): Hello;
  /** `behind` is the number of later messages that have come with it. */
  hear(message: ServerMessage, behind: number): void;
  /** `blocked` if the server answers for pages, but no socket opens. */
  lost(blocked: boolean): void;
}

/** A room's socket. It reconnects until it is closed or turned away. */
export class Connection {
  private socket: WebSocket | null = null;
  private probing?: AbortController;
  private failures = 0;
  /** Sockets in a row that never opened. */
  private unopened = 0;
  private retry?: number;
  private silence?: number;
  private quiet?: number;
  private readonly gathered: ServerMessage[] = [];
  private gathering?: number;
  private restsWhenHidden = false;
  private rested = false;
  private readonly closed = new AbortController();

  constructor(
    private readonly code: string,
    private readonly listener: Listener,
  ) {
    const until = { signal: this.closed.signal };
    const wake = () => {
      if (this.rests()) return;
      if (this.socket) this.ping(WAKING_PATIENCE_MS);
      else this.probe();
    };
    addEventListener("online", wake, until);
    addEventListener("pageshow", (event) => event.persisted && wake(), until);
    document.addEventListener(
      "visibilitychange",
      () => this.rests() || document.hidden || wake(),
      until,
    );
    this.open();
  }

  send(message: ClientMessage): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify(message));
    if ("id" in message) this.pingIn(UNANSWERED_MS);
  }

  /** In a game over days a socket counts as a look, so a hidden tab must not keep one. */
  restWhenHidden(on: boolean): void {
    this.restsWhenHidden = on;
    this.rests();
  }

  private rests(): boolean {
    if (!this.restsWhenHidden || !document.hidden) return false;
    this.rested = true;
    this.drop();
    this.listener.lost(false);
    return true;
  }

  close(): void {
    this.closed.abort();
    this.drop();
  }

  /**
   * Open a socket only once the server answers: Firefox delays each socket that follows a failed
   * one, by up to a minute. The home page needs no database, so unlike /healthz it is served
   * whenever a socket would be. A proxy with nothing behind it answers with an error.
   */
  private async probe(): Promise<void> {
    this.drop();
    this.probing = new AbortController();
    const { signal } = this.probing;
    this.expectAnswer(OPENING_PATIENCE_MS);
    const answer = await fetch(siteUrl("/"), { cache: "no-store", signal }).catch(() => null);
    if (signal.aborted) return;
    if (answer?.ok) {
      noteBuild(answer);
      reloadIfStale();
      this.open();
    } else {
      this.unopened = 0;
      this.mend();
    }
  }

  private open(): void {
    this.drop();
    const origin = location.origin.replace(/^http/, "ws");
    const socket = new WebSocket(
      origin + siteUrl(`/api/rooms/${encodeURIComponent(this.code)}/socket`),
    );
    this.socket = socket;
    this.expectAnswer(OPENING_PATIENCE_MS);
    this.unopened++;
    socket.onopen = () => {
      this.unopened = 0;
      this.send(this.listener.hello(this.rested));
    };
    socket.onclose = () => this.mend();
    socket.onmessage = ({ data }) => {
      const message: ServerMessage = JSON.parse(data);
      this.failures = 0;
      this.rested = false;
      this.stopExpecting();
      this.pingIn(QUIET_MS);
      this.gathered.push(message);
      if (message.type === "turned_away") this.close();
      // A hidden tab's timers are late, and its alert must not be.
      else if (document.hidden) this.passOn();
      else this.gathering ??= window.setTimeout(() => this.passOn(), GATHER_MS);
    };
  }

  private passOn(): void {
    clearTimeout(this.gathering);
    this.gathering = undefined;
    const messages = this.gathered.splice(0);
    batch(() => {
      for (const [at, message] of messages.entries())
        this.listener.hear(message, messages.length - 1 - at);
    });
  }

  private pingIn(ms: number): void {
    clearTimeout(this.quiet);
    this.quiet = window.setTimeout(() => this.ping(PATIENCE_MS), ms);
  }

  private ping(patience: number): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.send({ type: "ping" });
    this.expectAnswer(patience);
  }

  private expectAnswer(ms: number): void {
    this.silence ??= window.setTimeout(() => this.mend(), ms);
  }

  private stopExpecting(): void {
    clearTimeout(this.silence);
    this.silence = undefined;
  }

  private mend(): void {
    this.drop();
    this.listener.lost(this.unopened >= BLOCKED_AFTER);
    // The jitter keeps a restarted server from meeting every browser at once.
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
    this.retry = window.setTimeout(() => this.probe(), wait * (0.5 + Math.random() / 2));
  }

  private drop(): void {
    clearTimeout(this.retry);
    clearTimeout(this.quiet);
    this.stopExpecting();
    this.probing?.abort();
    if (this.socket) {
      this.socket.onclose = this.socket.onmessage = this.socket.onopen = null;
      this.socket.close();
    }
    this.socket = null;
    this.passOn();
  }
}
