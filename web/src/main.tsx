import { effect } from "@preact/signals";
import { render } from "preact";
import { meet, showError } from "./api/http";
import { App } from "./app/App";
import { ignoreDoubleTaps } from "./lib/doubleTaps";
import { followTheme } from "./lib/prefs";
import { followLinks } from "./lib/router";
import { unlockSounds } from "./lib/sounds";
import { language, loadLanguage } from "./text/language";
import "./style/index.css";

const RETRY_MS = 3000;

followTheme();
ignoreDoubleTaps();
followLinks();
unlockSounds();
meet().catch(showError);
effect(() => {
  document.documentElement.lang = language.value.tag;
});
addEventListener("languagechange", loadLanguage);
// With no catalogue there are no words in which to say so.
loadLanguage().then(
  () => render(<App />, document.getElementById("app") as HTMLElement),
  () => setTimeout(() => location.reload(), RETRY_MS),
);
