import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { ask, Refusal } from "../api/http";

export const POLL_MS = 2000;
/** A request from before a phone slept may never be answered. */
export const PATIENCE_MS = 8000;

/** An answer, and when it came by `performance.now()`. Its times count from then. */
export type Heard<T> = T & { heard: number };

export const isGone = (error: Error | null) =>
  error instanceof Refusal && error.key === "entry.gone";

/** Keeps a route's answer fresh while the page is visible, and asks at once when it wakes. */
export class Poll<T> {
  readonly latest = signal<Heard<T> | null>(null);
  /** Why the last request failed. `latest` stays as it was. */
  readonly failure = signal<Error | null>(null);

  private asked = 0;
  private answered = 0;
  private timer?: number;
  private running: AbortController | null = null;

  /** `pace` hears each answer, and gives the time until the next request, or null to stop. */
  constructor(
    readonly url: string,
    private readonly pace: (answer: T) => number | null = () => POLL_MS,
  ) {}

  start(): void {
    if (!this.running) {
      this.running = new AbortController();
      const wake = () => document.hidden || this.refresh();
      addEventListener("online", wake, { signal: this.running.signal });
      document.addEventListener("visibilitychange", wake, { signal: this.running.signal });
    }
    this.refresh();
  }

  stop(): void {
    this.running?.abort();
    this.running = null;
    this.answered = this.asked;
    clearTimeout(this.timer);
  }

  async refresh(): Promise<void> {
    const number = ++this.asked;
    this.askIn(PATIENCE_MS);
    const answer = await ask<T>("GET", this.url).catch((error: Error) => error);
    if (number <= this.answered) return;
    this.answered = number;
    if (answer instanceof Error) {
      this.failure.value = answer;
      // Each request for a wrong code counts against everyone at this address.
      this.askIn(isGone(answer) ? null : POLL_MS);
    } else {
      this.failure.value = null;
      this.latest.value = { ...answer, heard: performance.now() };
      this.askIn(this.pace(answer));
    }
  }

  private askIn(ms: number | null): void {
    clearTimeout(this.timer);
    if (ms === null) this.stop();
    else if (this.running)
      this.timer = window.setTimeout(() => document.hidden || this.refresh(), ms);
  }
}

/** Polls while the component is shown and `wanted`. When that changes, it starts empty. */
export function usePoll<T>(url: string, wanted: boolean | number = true): Poll<T> {
  const poll = useMemo(() => new Poll<T>(url), [url, wanted]);
  useEffect(() => {
    if (wanted) poll.start();
    return () => poll.stop();
  }, [poll]);
  return poll;
}
