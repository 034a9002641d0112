import { useEffect, useState } from "preact/hooks";
import { ask, showError } from "../api/http";
import { readCode } from "../lib/codes";
import { rewrite, useHashChange } from "../lib/router";
import { RoomFrame } from "../room/RoomFrame";
import { RoomTable } from "../table/RoomTable";
import { MessagePage } from "../ui/MessagePage";
import AtTable from "./AtTable";
import { Following, useEvent } from "./Following";
import { NewEvent } from "./NewEvent";
import { OrganiserPage } from "./organiser/OrganiserPage";
import { PlayerPage } from "./PlayerPage";
import { Projector } from "./projector/Projector";
import { usePulse } from "./usher";
import "../lobby/lobby.css";
import "./events.css";

/** `part` is "screen" for the projector, or the code of a table's room to watch it. */
export default function EventsPage({ code, part }: { code: string; part: string }) {
  if (!code) return <NewEvent />;
  if (part === "screen") return <Projector code={code} />;
  return part ? <Watch room={readCode(part)} /> : <EventPage code={code} />;
}

const keyInLink = () => new URLSearchParams(location.hash.slice(1)).get("key");

function EventPage({ code }: { code: string }) {
  const poll = usePulse(code);
  const [key, setKey] = useState(keyInLink);
  useHashChange(() => setKey(keyInLink()));
  useEffect(() => {
    if (key === null) return;
    // The address bar may be on the projector next.
    rewrite(`/event/${code}`);
    ask("POST", `/api/events/${encodeURIComponent(code)}/organiser`, { key })
      .then(() => poll.refresh(), showError)
      .then(() => setKey(null));
  }, [key]);
  if (key !== null) return <MessagePage />;
  return (
    <Following poll={poll}>
      <ByRole />
    </Following>
  );
}

function ByRole() {
  return useEvent().pulse.organiser ? <OrganiserPage /> : <PlayerPage />;
}

/** As a screen, which takes no spectator's place. */
const AS_SCREEN = { screen: true };

function Watch({ room }: { room: string }) {
  return (
    <RoomFrame
      key={room}
      code={room}
      entry={AS_SCREEN}
      onEnter={() => {}}
      Lobby={MessagePage}
      Table={WatchedTable}
    />
  );
}

function WatchedTable() {
  return (
    <>
      <AtTable />
      <RoomTable />
    </>
  );
}
