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

/** The secret in an organiser's or a player's link, and the route that takes it. */
function secretInLink(): { route: string; key: string } | null {
  const parts = new URLSearchParams(location.hash.slice(1));
  const key = parts.get("key") ?? parts.get("player");
  return key === null ? null : { route: parts.has("key") ? "organiser" : "entry", key };
}

function EventPage({ code }: { code: string }) {
  const poll = usePulse(code);
  const [secret, setSecret] = useState(secretInLink);
  useHashChange(() => setSecret(secretInLink()));
  useEffect(() => {
    if (!secret) return;
    // The address bar may be on the projector next.
    rewrite(`/event/${code}`);
    ask("POST", `/api/events/${encodeURIComponent(code)}/${secret.route}`, { key: secret.key })
      .then(() => poll.refresh(), showError)
      .then(() => setSecret(null));
  }, [secret]);
  if (secret) return <MessagePage />;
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
