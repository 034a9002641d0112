import { render } from "preact";
import { App } from "./app/App";
import { meet, showError } from "./app/api";
import { followTheme } from "./app/prefs";
import { followLinks } from "./app/router";
import { unlockSounds } from "./app/sounds";
import "./style/index.css";

followTheme();
followLinks();
unlockSounds();
meet().catch(showError);
render(<App />, document.getElementById("app") as HTMLElement);
