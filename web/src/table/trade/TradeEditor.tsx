import { t } from "../../text/t";
import { lazy } from "../../ui/lazy";

/** Nobody trades before the first roll, so the editor is fetched when it is opened. */
export const TradeEditor = lazy(
  () => import("./Editor"),
  (failed) => failed && <p>{t("ui.not_loaded")}</p>,
);
