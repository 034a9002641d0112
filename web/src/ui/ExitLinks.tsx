import { siteUrl } from "../lib/basePathAndBuild";
import { t } from "../text/t";
import { Icon } from "./Icon";

export function RecordLink({ code }: { code: string }) {
  return (
    <a class="button plain" href={siteUrl(`/api/rooms/${code}/record`)} download>
      <Icon name="download" /> {t("ui.save_record")}
    </a>
  );
}

/** The two ways out of a game: with its record, or home. */
export function ExitLinks({ code }: { code: string }) {
  return (
    <>
      <RecordLink code={code} />
      <a class="button plain" href={siteUrl("/")}>
        <Icon name="leave" /> {t("ui.home")}
      </a>
    </>
  );
}
