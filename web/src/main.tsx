import { render } from "preact";
import { meet, showError } from "./api/http";
import { App } from "./app/App";
import { followTheme } from "./lib/prefs";
import { followLinks } from "./lib/router";
import { unlockSounds } from "./lib/sounds";
import "./style/index.css";

followTheme();
followLinks();
unlockSounds();
meet().catch(showError);
render(<App />, document.getElementById("app") as HTMLElement);
