import { signal } from "@preact/signals";
import { noteBuild, reloadIfStale, siteUrl } from "../lib/basePathAndBuild";
import { navigate } from "../lib/router";
import { toast } from "../lib/toast";
import type { Me, Phrase, RoomCode } from "../protocol/messages";
import { wantedLanguage } from "../text/language";
import { reasonOf } from "../text/phrase";
import { t } from "../text/t";

/** From a proxy that would wait no longer, as Cloudflare does after 100 s and nginx after 60. */
const GAVE_UP = [504, 524];
const MOST_REPEATS = 10;

/** The server said no. `key` is its `phrase`'s. */
export class Refusal extends Error {
  key?: string;
  phrase?: Phrase;
}

export function unreachable(): never {
  throw new Error(t("error.unreachable"));
}

/** Throws an `Error` whose message is fit to show. */
export async function ask<T>(method: string, url: string, body?: object, more = {}): Promise<T> {
  const sent = body instanceof Blob ? body : body && JSON.stringify(body);
  const headers = {
    "Passgo-Origin": location.origin,
    "Accept-Language": wantedLanguage().tag,
    ...more,
  };
  const send = () => fetch(siteUrl(url), { method, headers, body: sent }).catch(unreachable);
  const repeatable = method === "GET" || url.includes("request=") || (body && "request" in body);
  let response = await send();
  // The job goes on, and the same request waits for it again.
  for (
    let tries = 0;
    repeatable && GAVE_UP.includes(response.status) && tries < MOST_REPEATS;
    tries++
  ) {
    response = await send();
  }
  noteBuild(response);
  if (method === "GET" && !isEditing()) reloadIfStale();
  const answer = await response.json().catch(() => null);
  if (response.status === 204 || (response.ok && answer)) return answer;
  if (answer?.phrase?.key === "error.password") {
    if (me.value) me.value = { ...me.value, locked: true };
    if (method !== "GET" && (await askForPassword())) return ask(method, url, body, more);
  }
  if (response.status === 413 && !answer) throw new Error(t("error.proxy_limit"));
  const reason = reasonOf(answer) || t("error.status", { status: response.status });
  throw Object.assign(new Refusal(reason), { key: answer?.phrase?.key, phrase: answer?.phrase });
}

/** A reload would lose what is being typed or chosen. */
const isEditing = () => document.querySelector("dialog[open], input:focus") !== null;

/** While the password is being asked for, the way to say whether it was given. */
export const passwordAsked = signal<((given: boolean) => void) | null>(null);

async function askForPassword(): Promise<boolean> {
  const given = await new Promise<boolean>((resolve) => {
    passwordAsked.value = resolve;
  });
  passwordAsked.value = null;
  return given;
}

export async function givePassword(password: string): Promise<void> {
  await ask("POST", "/api/password", { password });
  if (me.value) me.value = { ...me.value, locked: false };
  passwordAsked.value?.(true);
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
  return `${me.value?.origin ?? location.origin + siteUrl("")}${page}`;
}

/** With this in a request, asking again after a lost answer gives the room that was already made. */
export function requestId(): string {
  return Math.random().toString(36).slice(2);
}

/** Ask a route for a room, and go there. */
export async function enter(url: string, body?: object, query = ""): Promise<void> {
  navigate(`/room/${(await ask<RoomCode>("POST", url, body)).code}${query}`);
}
