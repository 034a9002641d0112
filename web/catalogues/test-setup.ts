// Unit tests read English.
import { prefer } from "../src/lib/prefs";
import { loadLanguage } from "../src/text/language";

prefer({ language: "en" });
await loadLanguage();
