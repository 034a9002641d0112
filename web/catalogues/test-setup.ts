// Unit tests read English.
import { prefer } from "../src/lib/prefs";
import { loadExtraMessages } from "../src/text/language";

prefer({ language: "en" });
await loadExtraMessages();
