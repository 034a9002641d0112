import { Home } from "../home/Home";
import { readCode } from "../lib/codes";
import { lazy, NOT_LOADED } from "../lib/lazy";
import { path } from "../lib/router";
import { Confirmation } from "../ui/Confirm";
import { Message } from "../ui/Message";
import { Toast } from "../ui/Sheet";
import { RoomPage } from "./RoomPage";

const meanwhile = (failed: boolean) =>
  failed ? <Message title="Not loaded" text={NOT_LOADED} /> : <Message />;
const RulesPage = lazy(() => import("../rules/RulesPage"), meanwhile);
const ReplayPage = lazy(() => import("../replay/ReplayPage"), meanwhile);

function Page() {
  const [, first, second = ""] = path.value.split("/");
  const code = readCode(second);
  switch (first.toLowerCase()) {
    case "":
      return <Home />;
    case "rules":
      return <RulesPage />;
    case "room":
      return <RoomPage key={code} code={code} />;
    case "replay":
      return <ReplayPage key={code} code={code} />;
    default:
      return <Message title="Nothing here" text="There is no page at this address." />;
  }
}

export function App() {
  return (
    <>
      <Page />
      <Confirmation />
      <Toast />
    </>
  );
}
