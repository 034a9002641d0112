import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { ask, linkTo, showError } from "../../api/http";
import type { EventKey } from "../../protocol/messages";
import { t } from "../../text/t";
import { CopyField } from "../../ui/CopyField";
import { QrCode } from "../../ui/QrCode";
import { Sheet } from "../../ui/Sheet";
import { useEvent } from "../Following";

/** Makes a link whose key is `#part=`. The server keeps only its hash, so each one is new. */
export function useSecretLink(route: string, part: "key" | "player") {
  const { code } = useEvent().event;
  const [address, setAddress] = useState<string | null>(null);
  const make = () =>
    ask<EventKey>("POST", `/api/events/${code}${route}`).then(
      ({ key }) => setAddress(linkTo(`/event/${code}#${part}=${key}`)),
      showError,
    );
  return { address, make, close: () => setAddress(null) };
}

interface Props {
  link: ReturnType<typeof useSecretLink>;
  warning: string;
  children?: ComponentChildren;
}

export function SecretLinkSheet({ link: { address, close }, warning, children }: Props) {
  if (!address) return null;
  return (
    <Sheet title={t("invite.private_link")} onClose={close}>
      <div class="stack">
        <p class="warning">{warning}</p>
        <QrCode text={address} label={t("moving.qr")} />
        <CopyField label={t("invite.private_link")} text={address} />
        {children}
      </div>
    </Sheet>
  );
}
