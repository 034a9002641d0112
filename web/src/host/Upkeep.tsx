import { useState } from "preact/hooks";
import { showError } from "../api/http";
import { siteUrl } from "../lib/basePathAndBuild";
import { toast } from "../lib/toast";
import type { BackupMade, HostState, NewHostKey } from "../protocol/messages";
import { language } from "../text/language";
import { t, tx } from "../text/t";
import { Button } from "../ui/Button";
import { confirm } from "../ui/Confirm";
import { CopyField } from "../ui/CopyField";
import { bytesText } from "./bytes";
import { Fixed } from "./Fixed";
import { askHost, downloadBackup, hostKey, keep } from "./requests";
import type { Panel } from "./useHostState";

const LITTLE_SPACE = 200e6;

function moment(seconds: number): string {
  const format = { dateStyle: "medium", timeStyle: "short" } as const;
  return new Date(seconds * 1000).toLocaleString(language.value.locale, format);
}

export function Backups({ state, change }: Panel) {
  const [busy, setBusy] = useState(false);
  const [faults, setFaults] = useState<string[]>([]);
  const { last_backup: last, backup_folder: folder } = state;
  const backUp = async () => {
    setBusy(true);
    await change(async () => {
      setFaults((await askHost<BackupMade>("POST", "/backup")).faults);
      toast(t("hosting.backed_up"));
    });
    setBusy(false);
  };
  return (
    <section class="panel stack">
      <h2>{t("hosting.backups")}</h2>
      <p>
        {last
          ? t("hosting.last_backup", { when: moment(last.date), size: bytesText(last.bytes) })
          : t(folder ? "hosting.no_backup" : "hosting.backups_off")}
      </p>
      <Fixed flag={state.fixed.backups} />
      {faults.length > 0 && (
        <p class="warning">{t("hosting.backup_faults", { cause: faults.join("; ") })}</p>
      )}
      {folder && (
        <>
          <div class="row wrap">
            <Button refusal={busy ? t("hosting.backing_up") : null} onClick={backUp}>
              {t("hosting.back_up")}
            </Button>
            <Button
              icon="download"
              refusal={last ? null : t("hosting.no_backup")}
              onClick={() => downloadBackup().catch(showError)}
            >
              {t("hosting.download")}
            </Button>
          </div>
          <small class="muted">
            {tx("hosting.backups_help", { folder: <code>{folder}</code> })}
          </small>
        </>
      )}
    </section>
  );
}

export function SecretLink({ state, change }: Panel) {
  const [shown, setShown] = useState(false);
  const replace = () =>
    confirm(() => ({
      title: t("hosting.replace_title"),
      text: t("hosting.replace_text"),
      verb: t("hosting.replace"),
      waits: true,
      onYes: () =>
        change(async () => {
          keep((await askHost<NewHostKey>("POST", "/key")).key);
          toast(t("hosting.replaced"));
        }),
    }));
  const link = `${location.origin}${siteUrl("/host")}#key=${hostKey()}`;
  return (
    <section class="panel stack">
      <h2>{t("hosting.link")}</h2>
      <p>{t("hosting.link_help")}</p>
      {shown && <CopyField label={t("hosting.link")} text={link} />}
      <div class="row wrap">
        <Button icon="eye" pressed={shown} onClick={() => setShown(!shown)}>
          {t("hosting.show")}
        </Button>
        {!state.fixed.key && <Button onClick={replace}>{t("hosting.replace")}</Button>}
      </div>
      <Fixed flag={state.fixed.key} />
    </section>
  );
}

export function Server({ state, onStop }: { state: HostState; onStop: () => unknown }) {
  const { version, disk, cluster } = state;
  const stop = () =>
    confirm(() => ({
      title: t("hosting.stop"),
      text: `${t("hosting.stop_text")} ${state.tunnel.address ? t("hosting.stop_link") : ""}`,
      verb: t("hosting.stop"),
      onYes: onStop,
    }));
  return (
    <section class="panel stack">
      <h2>{t("hosting.version", { version })}</h2>
      {disk && (
        <>
          <p>{t("hosting.disk", { used: bytesText(disk.used), free: bytesText(disk.free) })}</p>
          {disk.free < LITTLE_SPACE && <p class="warning">{t("hosting.disk_low")}</p>}
          <small class="muted">
            {tx("hosting.folder", { folder: <code>{disk.folder}</code> })}
          </small>
        </>
      )}
      {cluster ? (
        <p>{t("hosting.cluster")}</p>
      ) : (
        <div class="row">
          <Button tone="danger" onClick={stop}>
            {t("hosting.stop")}
          </Button>
        </div>
      )}
    </section>
  );
}
