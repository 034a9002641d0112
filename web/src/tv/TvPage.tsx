import { useLayoutEffect } from "preact/hooks";
import type { Entry } from "../game/socket";
import { onTv, tvSized, useTitle } from "../lib/screen";
import { CodeForm } from "../room/CodeForm";
import { RoomFrame } from "../room/RoomFrame";
import { RoomTable } from "../table/RoomTable";
import { t } from "../text/t";
import { MessagePage } from "../ui/MessagePage";
import { TvLobby } from "./TvLobby";
import { TvTable } from "./TvTable";
import "./tv.css";

const AS_SCREEN: Entry = { screen: true };

/** A room's big screen. With no code, it asks for one. A small screen gets the usual table. */
export default function TvPage({ code }: { code: string }) {
  const large = tvSized.value;
  useLayoutEffect(() => {
    onTv.value = large;
    document.documentElement.classList.toggle("on-tv", large);
    return () => {
      onTv.value = false;
      document.documentElement.classList.remove("on-tv");
    };
  }, [large]);
  if (!code) return <AskForCode />;
  const Table = large ? TvTable : RoomTable;
  return (
    <RoomFrame code={code} entry={AS_SCREEN} onEnter={() => {}} Lobby={TvLobby} Table={Table} />
  );
}

function AskForCode() {
  useTitle(t("screens.title"));
  return (
    <MessagePage title={t("home.tv")} text={t("tv.ask_code")}>
      <CodeForm tv />
    </MessagePage>
  );
}
