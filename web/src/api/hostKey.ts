import { readStored, store } from "../lib/prefs";

/** The secret of the host's page, if this browser has opened it. */
export const storedHostKey = () => readStored<string>("host");

export const storeHostKey = (key: string | null) => store("host", key);
