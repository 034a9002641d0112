import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Home } from "../home/Home";
import { RoomPage } from "../room/RoomPage";
import { Confirmation } from "../ui/Confirm";
import { Message } from "../ui/Message";
import { Toast } from "../ui/Sheet";
import { readCode } from "./codes";
import { path } from "./router";

/** A page that is fetched only when it is opened. */
function lazy<Props extends object>(load: () => Promise<{ default: ComponentType<Props> }>) {
  return (props: Props) => {
    const [loaded, setLoaded] = useState<{ default: ComponentType<Props> } | "failed" | null>(null);
    useEffect(() => void load().then(setLoaded, () => setLoaded("failed")), []);
    if (loaded === "failed") {
      return <Message title="This page did not load" text="Check your connection, then reload." />;
    }
    return loaded ? <loaded.default {...props} /> : <Message />;
  };
}

const RulesPage = lazy(() => import("../rules/RulesPage"));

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
