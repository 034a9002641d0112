import { t } from "../text/t";
import { useTable } from "./desk";
import { Manage } from "./Manage";
import { TradeEditor } from "./TradeEditor";

type Panel = "manage" | "trade";

export const panelTitle = (panel: Panel) => t(panel === "trade" ? "trade.title" : "manage.title");

/** These fill the stage on a desktop, and a sheet on a phone. */
export function PanelBody({ panel }: { panel: Panel }) {
  const { playing } = useTable();
  if (playing === null) return null;
  return panel === "manage" ? <Manage seat={playing} /> : <TradeEditor seat={playing} />;
}
