import { useTable } from "./desk";
import { Manage } from "./Manage";
import { TradeEditor } from "./TradeEditor";

export const PANEL_TITLES = { manage: "Build and mortgage", trade: "Trade" };

/** These fill the stage on a desktop, and a sheet on a phone. */
export function PanelBody({ panel }: { panel: keyof typeof PANEL_TITLES }) {
  const { playing } = useTable();
  if (playing === null) return null;
  return panel === "manage" ? <Manage seat={playing} /> : <TradeEditor seat={playing} />;
}
