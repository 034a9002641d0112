import { t } from "../text/t";
import { lazy } from "../ui/lazy";

export const Verify = lazy(
  () => import("./Verify"),
  (failed) => <p>{t(failed ? "ui.not_loaded" : "fair.checking")}</p>,
);
