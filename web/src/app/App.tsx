import { Home } from "../home/Home";
import { readCode } from "../lib/codes";
import { useKeptFocus } from "../lib/focus";
import { path, query } from "../lib/router";
import { t } from "../text/t";
import { Confirmation } from "../ui/Confirm";
import { lazyPage } from "../ui/lazy";
import { MessagePage } from "../ui/MessagePage";
import { PasswordSheet } from "../ui/Password";
import { Toast } from "../ui/Sheet";
import { ProxyNotice } from "./ProxyNotice";
import { RoomPage } from "./RoomPage";

const RulesPage = lazyPage(() => import("../rules/RulesPage"));
const ReplayPage = lazyPage(() => import("../replay/ReplayPage"));
const PracticePage = lazyPage(() => import("../practice/PracticePage"));
const MyPage = lazyPage(() => import("../me/MyPage"));
const HostPage = lazyPage(() => import("../host/HostPage"));
const TvPage = lazyPage(() => import("../tv/TvPage"));
const LearnPage = lazyPage(() => import("../learn/LearnPage"));
const PuzzlesPage = lazyPage(() => import("../puzzles/PuzzlesPage"));
const AnalysisPage = lazyPage(() => import("../analysis/AnalysisPage"));
const EventsPage = lazyPage(() => import("../events/EventsPage"));

function Page() {
  const [, first, second = "", third = ""] = path.value.split("/");
  const code = readCode(second);
  switch (first.toLowerCase()) {
    case "":
      return <Home />;
    case "rules":
      return <RulesPage />;
    case "me":
      return <MyPage />;
    case "host":
      return <HostPage />;
    case "learn":
      return <LearnPage />;
    case "puzzles":
      return <PuzzlesPage part={second} />;
    case "analysis":
      return <AnalysisPage />;
    case "events":
    case "event":
      return <EventsPage key={code} code={code} part={third} />;
    case "room":
      return <RoomPage key={code} code={code} />;
    case "tv":
      return <TvPage key={code} code={code} />;
    case "replay": {
      const asked = new URLSearchParams(query.value);
      const [step, seat] = ["try", "seat"].map((key) => Number(asked.get(key)));
      if (!asked.has("try")) return <ReplayPage key={code} code={code} />;
      return <PracticePage key={code + query.value} code={code} step={step} seat={seat} />;
    }
    default:
      return <MessagePage title={t("ui.no_page_title")} text={t("ui.no_page")} />;
  }
}

export function App() {
  useKeptFocus();
  return (
    <>
      <Page />
      <ProxyNotice />
      <PasswordSheet />
      <Confirmation />
      <Toast />
    </>
  );
}
