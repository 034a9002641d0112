import { useLayoutEffect, useState } from "preact/hooks";
import { siteUrl } from "../../lib/basePathAndBuild";
import { useWakeLock } from "../../lib/screen";
import type { EventView } from "../../protocol/messages";
import { t } from "../../text/t";
import { Icon } from "../../ui/Icon";
import { Tabs } from "../../ui/Tabs";
import { useEvent } from "../Following";
import { Frame } from "../Frame";
import { ToMyTable } from "../MyPlace";
import { Rounds } from "../Rounds";
import { FinalSize } from "../Settings";
import { Standings } from "../Standings";
import { comingRound, stageText } from "../words";
import { useConfigure } from "./configure";
import { More } from "./More";
import { NextStep } from "./NextStep";
import { Players } from "./Players";
import { Seating } from "./Seating";

const TABS = ["players", "tables", "standings", "more"] as const;
type Tab = (typeof TABS)[number];

/** What the organiser most likely wants to see at this stage. */
function tabFor({ phase, draw }: EventView): Tab {
  if (phase === "playing" || (draw && phase !== "over")) return "tables";
  return phase === "open" ? "players" : "standings";
}

export function OrganiserPage() {
  const { event } = useEvent();
  const configure = useConfigure();
  const likely = tabFor(event);
  const [tab, setTab] = useState(likely);
  useLayoutEffect(() => {
    // A round that ends by itself must not close what is being read or corrected.
    if (!document.querySelector("dialog[open], input:focus")) setTab(likely);
  }, [likely, event.phase]);
  useWakeLock(event.phase !== "over");
  const beforeFinal = event.phase === "between" && comingRound(event).final;
  return (
    <Frame title={event.name} subtitle={stageText(event)} tools={<ProjectorLink />}>
      <ToMyTable />
      <Tabs tabs={TABS.map((each) => [each, t(`tournament.${each}`)])} open={tab} onOpen={setTab} />
      {beforeFinal && tab === likely && (
        <div class="panel final-size">
          <FinalSize value={event.settings} onChange={configure} />
        </div>
      )}
      {tab === "players" && <Players />}
      {tab === "tables" && (
        <>
          {["open", "between"].includes(event.phase) && <Seating />}
          <Rounds />
        </>
      )}
      {tab === "standings" && <Standings />}
      {tab === "more" && <More />}
      <NextStep onSeating={() => setTab("tables")} />
    </Frame>
  );
}

function ProjectorLink() {
  const { code } = useEvent().event;
  return (
    <a class="button quiet" href={siteUrl(`/event/${code}/screen`)} target="_blank" rel="noopener">
      <Icon name="tv" /> {t("tournament.projector")}
    </a>
  );
}
