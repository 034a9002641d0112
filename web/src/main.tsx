import { effect } from "@preact/signals";
import { render } from "preact";
import { meet, showError } from "./api/http";
import { sendUnsent } from "./api/savedHostChoices";
import { App } from "./app/App";
import { ignoreDoubleTaps } from "./lib/doubleTaps";
import { followTheme } from "./lib/prefs";
import { followLinks } from "./lib/router";
import { unlockSounds } from "./lib/sounds";
import { outliveTranslators } from "./lib/translators";
import { startNotices } from "./notices/start";
import { language, loadLanguage } from "./text/language";
import "./style/index.css";

const RETRY_MS = 3000;
const MEETING_MS = 1000;

followTheme();
ignoreDoubleTaps();
followLinks();
unlockSounds();
// The home page should not flash its buttons on a private server.
const met = Promise.race([meet(), new Promise((done) => setTimeout(done, MEETING_MS))]);
effect(() => {
  document.documentElement.lang = language.value.tag;
});
addEventListener("languagechange", loadLanguage);
// An error cannot be shown in words if the catalogue did not load.
Promise.all([loadLanguage(), met.catch(() => {})]).then(
  () => {
    render(<App />, document.getElementById("app") as HTMLElement);
    outliveTranslators(document.body);
    startNotices();
    met.then(sendUnsent, showError);
  },
  () => setTimeout(() => location.reload(), RETRY_MS),
);
