import { lazy, NOT_LOADED } from "../lib/lazy";

export const Verify = lazy(
  () => import("./Verify"),
  (failed) => <p>{failed ? NOT_LOADED : "Checking…"}</p>,
);
