import { storedHostKey } from "../api/hostKey";
import { me } from "../api/http";
import { siteUrl } from "../lib/basePathAndBuild";
import { t } from "../text/t";

/** While only the server's own machine can reach it. Its operator is led to the switches. */
export function NobodyCanJoin({ code }: { code: string }) {
  if (me.value?.origin !== null) return null;
  return storedHostKey() ? (
    <p class="warning">
      {t("invite.nobody_can")}. <a href={siteUrl(`/host?room=${code}`)}>{t("invite.let_in")}</a>
    </p>
  ) : (
    <details class="warning">
      <summary>{t("invite.nobody_can")}</summary>
      <p>{t("invite.local_only")}</p>
    </details>
  );
}
