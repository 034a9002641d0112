import { useEffect, useRef, useState } from "preact/hooks";
import { ask, linkTo, showError } from "../api/http";
import { forgetKept } from "../api/savedHostChoices";
import { siteUrl } from "../lib/basePathAndBuild";
import { rewrite, useHashChange } from "../lib/router";
import { toast } from "../lib/toast";
import { turnOff } from "../notices/channel";
import type { IdentityKey, IdentityOwner, MyPage } from "../protocol/messages";
import { isolated, t } from "../text/t";
import { Button } from "../ui/Button";
import { confirm } from "../ui/Confirm";
import { CopyField } from "../ui/CopyField";
import { Icon } from "../ui/Icon";
import { QrCode } from "../ui/QrCode";

interface Props {
  onChange: () => Promise<unknown>;
}

/** The key is the end of the link, so a link that names another address works too. */
const keyIn = (link: string) => link.trim().replace(/^.*key=/, "");

async function offerIdentity(key: string, onChange: Props["onChange"]): Promise<void> {
  const owner = await ask<IdentityOwner>("POST", "/api/me/link/owner", { key });
  if (owner.is_you) return toast(t("me.already"));
  confirm(() => ({
    title: t("me.become", { name: isolated(owner.name) }),
    text: t("me.become_text", { count: owner.games }),
    verb: t("me.continue"),
    tone: "main",
    onYes: () => ask("PUT", "/api/me/identity", { key }).then(onChange).catch(showError),
  }));
}

export function Devices({ page, onChange }: Props & { page: MyPage }) {
  const [made, setMade] = useState<{ link: string; name: string } | null>(null);
  const [pasted, setPasted] = useState("");
  const making = useRef(false);
  const followLink = () => {
    if (!location.hash.includes("key=")) return;
    const key = keyIn(location.hash);
    // The key should not stay in the browser's history.
    rewrite("/me");
    offerIdentity(key, onChange).catch(showError);
  };
  useEffect(followLink, []);
  useHashChange(followLink);
  const make = async () => {
    if (making.current) return;
    making.current = true;
    await ask<IdentityKey>("POST", "/api/me/link")
      .then(({ key }) => setMade({ link: linkTo(`/me#key=${key}`), name: page.name }))
      .then(onChange)
      .catch(showError);
    making.current = false;
  };
  const remove = (url: string) => () => ask("DELETE", url).then(onChange).catch(showError);
  const asking = (verb: () => string, text: () => string, onYes: () => unknown) => () =>
    confirm(() => ({ title: verb(), text: text(), verb: verb(), onYes, waits: true }));
  const replace = asking(
    () => t("me.new_link"),
    () => t("me.replace_text"),
    make,
  );
  const revoke = asking(
    () => t("me.revoke"),
    () => t("me.revoke_text"),
    remove("/api/me/link"),
  );
  const signOut = asking(
    () => t("me.sign_out"),
    () => t("me.sign_out_text"),
    remove("/api/me/identity"),
  );
  const use = (event: Event) => {
    event.preventDefault();
    offerIdentity(keyIn(pasted), onChange).then(() => setPasted(""), showError);
  };
  return (
    <section class="panel stack">
      <h2>{t("me.devices")}</h2>
      <p class="muted">{t("me.link_help")}</p>
      {page.has_link && made?.name === page.name && (
        <>
          <CopyField label={t("me.link")} text={made.link} />
          <QrCode text={made.link} label={t("me.link")} />
          <p class="warning">{t("me.link_once")}</p>
        </>
      )}
      {page.other_devices > 0 && <p>{t("me.other_devices", { count: page.other_devices })}</p>}
      <div class="row wrap">
        <Button class="grow" icon="key" onClick={page.has_link ? replace : make}>
          {page.has_link ? t("me.new_link") : t("me.make_link")}
        </Button>
        {(page.has_link || page.other_devices > 0) && (
          <Button class="grow" onClick={revoke}>
            {t("me.revoke")}
          </Button>
        )}
        {page.borrowed && (
          <Button class="grow" icon="leave" onClick={signOut}>
            {t("me.sign_out")}
          </Button>
        )}
      </div>
      <form class="row" onSubmit={use}>
        <input
          class="field grow"
          aria-label={t("me.paste")}
          placeholder={t("me.paste")}
          autocomplete="off"
          spellcheck={false}
          required
          value={pasted}
          onInput={(event) => setPasted(event.currentTarget.value)}
        />
        <Button submit>{t("me.use")}</Button>
      </form>
    </section>
  );
}

export function Data({ page, onChange }: Props & { page: MyPage }) {
  const count = page.backup_days;
  const askToDelete = () =>
    confirm(() => ({
      title: t("me.delete"),
      text: `${t("me.delete_text")} ${count ? t("me.delete_backups", { count }) : t("me.delete_no_backups")}`,
      verb: t("me.delete"),
      onYes: () =>
        turnOff()
          .then(() => ask("DELETE", "/api/me"))
          .then(forgetKept)
          .then(onChange)
          .catch(showError),
      waits: true,
    }));
  return (
    <section class="panel stack">
      <h2>{t("me.data")}</h2>
      <div class="row wrap">
        <a class="button plain grow" href={siteUrl("/api/me/data")} download>
          <Icon name="download" /> {t("me.download")}
        </a>
        <Button class="grow" onClick={askToDelete}>
          {t("me.delete")}
        </Button>
      </div>
    </section>
  );
}
