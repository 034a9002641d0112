import { useEffect, useState } from "preact/hooks";
import { useRoom } from "../game/socket";
import { siteUrl } from "../lib/basePathAndBuild";
import { callText, RoundClock, tableName } from "../room/RoundClock";
import { t } from "../text/t";
import { Icon } from "../ui/Icon";
import { Sheet } from "../ui/Sheet";
import { Explanation } from "./HowItWorks";
import { followFromTable } from "./usher";
import "./strip.css";

/** The strip above a table that has a set end: which table it is, and how long it has left. */
export default function AtTable() {
  const { info } = useRoom();
  const { placard, code, phase } = info;
  const [explaining, setExplaining] = useState(false);
  useEffect(() => {
    if (placard) followFromTable(placard.event, code, phase === "over");
  }, [code, phase]);
  if (!placard && phase !== "live") return null;
  return (
    <header class="round-strip">
      {placard && (
        <a href={siteUrl(`/event/${placard.event}`)}>
          <Icon name="left" label={t("dock.event_page")} />
          <b class="shortened">{tableName(placard)}</b>
          <bdi class="shortened">{placard.name}</bdi>
        </a>
      )}
      <button type="button" onClick={() => setExplaining(true)}>
        <RoundClock />
        <Icon name="chance" label={t("tournament.how")} />
      </button>
      {explaining && (
        <Sheet title={t("tournament.how")} onClose={() => setExplaining(false)}>
          {placard ? <Explanation /> : <p>{callText(info)}</p>}
        </Sheet>
      )}
    </header>
  );
}
