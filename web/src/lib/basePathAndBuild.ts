const served = globalThis.document?.documentElement.dataset ?? {};

/** The path that the site is under, such as "/games". */
const BASE = served.base ?? "";

/** A page's or route's address. Every link needs this; `ask` and `navigate` do it themselves. */
export const siteUrl = (path: string) => BASE + path;

/** The reverse of `siteUrl`. A direct visit to the server may have left the base out. */
export function sitePath(pathname: string): string {
  return `${pathname}/`.startsWith(`${BASE}/`) ? pathname.slice(BASE.length) || "/" : pathname;
}

let newerBuild: string | null = null;

/** Every response says which build of the client the server has. */
export function noteBuild(response: Response): void {
  const build = response.headers.get("Passgo-Client");
  if (build) newerBuild = build === served.build ? null : build;
}

/**
 * Load the page again if the server has been upgraded. Once for each build, in case a cache keeps
 * serving the old page.
 */
export function reloadIfStale(): boolean {
  if (!newerBuild || history.state?.reloadedFor === newerBuild) return false;
  history.replaceState({ ...history.state, reloadedFor: newerBuild }, "");
  location.reload();
  return true;
}
