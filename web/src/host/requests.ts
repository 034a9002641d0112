import { storedHostKey, storeHostKey } from "../api/hostKey";
import { ask, Refusal, unreachable } from "../api/http";
import { siteUrl } from "../lib/basePathAndBuild";
import { reasonOf } from "../text/phrase";
import { t } from "../text/t";

/** A link's key. It is stored only once it has worked, so that a bad link does no harm. */
let unstored: string | null = null;

export const hostKey = () => unstored ?? storedHostKey();

export function offerKey(key: string): void {
  unstored = key;
}

const authorized = (key: string | null) => ({
  Authorization: `Bearer ${encodeURIComponent(key ?? "")}`,
});

export const isWrongKey = (error: unknown) =>
  error instanceof Refusal && error.key === "hosting.wrong_key";

export async function askHost<T>(method: string, path: string, body?: object): Promise<T> {
  const key = hostKey();
  try {
    const answer = await ask<T>(method, `/api/host${path}`, body, authorized(key));
    if (key === unstored) keep(key);
    return answer;
  } catch (error) {
    if (!isWrongKey(error)) throw error;
    if (key === unstored) unstored = null;
    if (key === storedHostKey()) storeHostKey(null);
    // An old link was opened, or the key was replaced while this was on its way.
    if (hostKey()) return askHost(method, path, body);
    throw error;
  }
}

/** Where storage is forbidden, it lasts as long as the page. */
export function keep(key: string | null): void {
  storeHostKey(key);
  unstored = storedHostKey() === key ? null : key;
}

/** A plain link could not carry the key, except where logs would see it. */
export async function downloadBackup(): Promise<void> {
  const headers = authorized(hostKey());
  const response = await fetch(siteUrl("/api/host/backup"), { headers }).catch(unreachable);
  if (!response.ok) {
    const reason = reasonOf(await response.json().catch(() => null));
    throw new Error(reason || t("error.status", { status: response.status }));
  }
  const link = document.createElement("a");
  link.download = response.headers.get("Content-Disposition")?.split('"')[1] ?? "passgo.sqlite3";
  link.href = URL.createObjectURL(await response.blob().catch(unreachable));
  link.click();
  // Some browsers read it only once they have been told where to save it.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}
