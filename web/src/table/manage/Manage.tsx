import { lazyPart } from "../../ui/lazy";

/** Nobody builds before the first roll, so the planner is fetched when it is opened. */
export const Manage = lazyPart(() => import("./Planner"));
