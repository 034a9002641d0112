import { ask, showError } from "../../api/http";
import { navigate } from "../../lib/router";
import { toast } from "../../lib/toast";
import { t } from "../../text/t";
import { Button } from "../../ui/Button";
import { confirm } from "../../ui/Confirm";
import { Setting, Toggle } from "../../ui/fields";
import { NameField } from "../../ui/NameField";
import { useEvent } from "../Following";
import { HowItWorks } from "../HowItWorks";
import { Settings } from "../Settings";
import { askToEnd, useConfigure } from "./configure";
import { SecretLinkSheet, useSecretLink } from "./SecretLink";
import { ChatSwitch } from "./TableChat";

/** What an organiser seldom needs. */
export function More() {
  const { event, change } = useEvent();
  const { code, phase, settings } = event;
  const configure = useConfigure();
  const end = () => askToEnd(() => change("POST", "/end"));
  const erase = () =>
    confirm(() => ({
      title: t("tournament.delete_title"),
      text: t("tournament.delete_text"),
      verb: t("tournament.delete"),
      onYes: () => ask("DELETE", `/api/events/${code}`).then(() => navigate("/events"), showError),
    }));
  return (
    <>
      <section class="panel">
        <NameField
          label={t("tournament.name")}
          name={event.name}
          onRename={(name) => change("PATCH", "", { name })}
        />
        <PrivateLink />
        {phase !== "over" && (
          <Toggle
            label={t("tournament.open")}
            help={t("tournament.open_help")}
            value={!settings.closed}
            onChange={(open) => configure({ closed: !open })}
          />
        )}
        {phase !== "over" && <ChatSwitch />}
      </section>
      {phase === "playing" && <small class="muted">{t("tournament.from_next_round")}</small>}
      {phase !== "over" && <Settings value={settings} onChange={configure} />}
      <HowItWorks />
      <div class="row wrap">
        {phase === "between" && (
          <Button class="grow" icon="flag" onClick={end}>
            {t("tournament.end")}
          </Button>
        )}
        {phase !== "playing" && (
          <Button class="grow" icon="close" onClick={erase}>
            {t("tournament.delete")}
          </Button>
        )}
      </div>
    </>
  );
}

function PrivateLink() {
  const { change } = useEvent();
  const link = useSecretLink("/link", "key");
  const revoke = async () => {
    if (!(await change("DELETE", "/link"))) return;
    link.close();
    toast(t("tournament.revoked"));
  };
  return (
    <Setting name={t("invite.private_link")} help={t("tournament.link_help")}>
      <Button icon="key" onClick={link.make}>
        {t("tournament.link_show")}
      </Button>
      <SecretLinkSheet link={link} warning={t("tournament.link_warning")}>
        <Button onClick={revoke}>{t("tournament.revoke")}</Button>
      </SecretLinkSheet>
    </Setting>
  );
}
