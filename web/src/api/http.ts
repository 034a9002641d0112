import { signal } from "@preact/signals";
import { navigate } from "../lib/router";
import { toast } from "../lib/toast";
import type { Me, RoomCode } from "../protocol/messages";
import { reasonOf } from "../text/phrase";
import { t } from "../text/t";

/** Throws an `Error` whose message is fit to show. */
export async function ask<T>(method: string, url: string, body?: object): Promise<T> {
  const sent = body instanceof Blob ? body : body && JSON.stringify(body);
  const response = await fetch(url, { method, body: sent }).catch(() => {
    throw new Error(t("error.unreachable"));
  });
  const answer = await response.json().catch(() => null);
  if (response.status === 204 || (response.ok && answer)) return answer;
  throw new Error(reasonOf(answer) || t("error.status", { status: response.status }));
}

export function showError(error: Error): void {
  toast(error.message);
}

export const me = signal<Me | null>(null);

export async function meet(): Promise<void> {
  me.value = await ask<Me>("GET", "/api/me");
}

export async function rename(name: string): Promise<void> {
  me.value = await ask<Me>("PUT", "/api/me", { name });
}

/** An address that works for other people, and not only on this machine. */
export function linkTo(page: string): string {
  return `${me.value?.origin ?? location.origin}${page}`;
}

/** With this in a request, asking again after a lost answer gives the room that was already made. */
export function requestId(): string {
  return Math.random().toString(36).slice(2);
}

/** Ask a route for a room, and go there. */
export async function enter(url: string, body?: object, query = ""): Promise<void> {
  navigate(`/room/${(await ask<RoomCode>("POST", url, body)).code}${query}`);
}
