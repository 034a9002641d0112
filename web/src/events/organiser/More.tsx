import { useState } from "preact/hooks";
import { ask, linkTo, showError } from "../../api/http";
import { navigate } from "../../lib/router";
import { toast } from "../../lib/toast";
import type { EventKey } from "../../protocol/messages";
import { t } from "../../text/t";
import { Button } from "../../ui/Button";
import { confirm } from "../../ui/Confirm";
import { CopyField } from "../../ui/CopyField";
import { Setting, Toggle } from "../../ui/fields";
import { NameField } from "../../ui/NameField";
import { QrCode } from "../../ui/QrCode";
import { Sheet } from "../../ui/Sheet";
import { useEvent } from "../Following";
import { HowItWorks } from "../HowItWorks";
import { Settings } from "../Settings";
import { askToEnd, useConfigure } from "./configure";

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
  const { event, change } = useEvent();
  const [key, setKey] = useState<string | null>(null);
  const make = () =>
    ask<EventKey>("POST", `/api/events/${event.code}/link`).then(
      (made) => setKey(made.key),
      showError,
    );
  const revoke = async () => {
    if (!(await change("DELETE", "/link"))) return;
    setKey(null);
    toast(t("tournament.revoked"));
  };
  const address = linkTo(`/event/${event.code}#key=${key}`);
  return (
    <Setting name={t("invite.private_link")} help={t("tournament.link_help")}>
      <Button icon="key" onClick={make}>
        {t("tournament.link_show")}
      </Button>
      {key && (
        <Sheet title={t("invite.private_link")} onClose={() => setKey(null)}>
          <div class="stack">
            <p class="warning">{t("tournament.link_warning")}</p>
            <QrCode text={address} label={t("moving.qr")} />
            <CopyField label={t("invite.private_link")} text={address} />
            <Button onClick={revoke}>{t("tournament.revoke")}</Button>
          </div>
        </Sheet>
      )}
    </Setting>
  );
}
