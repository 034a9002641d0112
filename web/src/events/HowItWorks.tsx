import { t } from "../text/t";
import { Icon } from "../ui/Icon";

export function Explanation() {
  return (
    <div class="stack">
      <p>{t("tournament.how_bell")}</p>
      <p>{t("tournament.how_points")}</p>
      <p>{t("tournament.how_away")}</p>
    </div>
  );
}

export function HowItWorks() {
  return (
    <details class="panel how">
      <summary>
        <b>
          <Icon name="right" /> {t("tournament.how")}
        </b>
      </summary>
      <Explanation />
    </details>
  );
}
