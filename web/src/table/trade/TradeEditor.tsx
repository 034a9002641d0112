import { lazyPart } from "../../ui/lazy";

/** Nobody trades before the first roll, so the editor is fetched when it is opened. */
export const TradeEditor = lazyPart(() => import("./Editor"));
