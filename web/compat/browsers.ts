/** What docs/playing.md promises. The build rewrites what it can for these. */
export const OLDEST_BROWSERS = {
  chrome: "118",
  edge: "118",
  firefox: "121",
  safari: "16.4",
  ios: "16.4",
};
