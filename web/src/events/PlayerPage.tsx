import { useState } from "preact/hooks";
import { siteUrl } from "../lib/basePathAndBuild";
import { useWakeLock } from "../lib/screen";
import { RulesLink } from "../settings/RulesLink";
import { t } from "../text/t";
import { Tabs } from "../ui/Tabs";
import { EventClock } from "./EventClock";
import { useEvent } from "./Following";
import { Frame } from "./Frame";
import { HowItWorks } from "./HowItWorks";
import { MyPlace, Withdraw } from "./MyPlace";
import { Rounds } from "./Rounds";
import { Standings } from "./Standings";
import { stageText } from "./words";

/** For a player, and for anyone else who has the code. */
export function PlayerPage() {
  const { event, pulse } = useEvent();
  const [tab, setTab] = useState<"standings" | "tables">("standings");
  const over = event.phase === "over";
  const final = event.rounds.find((round) => round.final && !round.over)?.tables[0].room;
  useWakeLock(pulse.you?.status === "in" && !over);
  return (
    <Frame
      title={event.name}
      subtitle={stageText(event)}
      tools={<RulesLink rules={event.settings.rules} class="button quiet" />}
    >
      {pulse.next && (
        <a class="button main" href={siteUrl(`/event/${pulse.next}`)}>
          {t("tournament.to_next")}
        </a>
      )}
      {(!over || pulse.you) && (
        <section class="panel felt stack my-place">
          <EventClock />
          <MyPlace />
          {final && !pulse.you?.room && (
            <a class="button main" href={siteUrl(`/event/${event.code}/${final}`)}>
              {t("tournament.watch_final")}
            </a>
          )}
        </section>
      )}
      {event.rounds.length > 0 && (
        <>
          <Tabs
            tabs={(["standings", "tables"] as const).map((each) => [each, t(`tournament.${each}`)])}
            open={tab}
            onOpen={setTab}
          />
          {tab === "standings" ? <Standings /> : <Rounds />}
        </>
      )}
      <HowItWorks />
      <Withdraw />
    </Frame>
  );
}
