import { useEffect } from "preact/hooks";
import { me, meet } from "../api/http";
import { siteUrl } from "../lib/site";
import { t } from "../text/t";

const REFRESH_MS = 5000;

/** The invite's QR code. While it is shown, it and the links follow the server's address. */
export function InviteCode({ code }: { code: string }) {
  useEffect(() => {
    const timer = setInterval(() => document.hidden || meet().catch(() => {}), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const address = encodeURIComponent(me.value?.origin ?? "");
  return <img src={siteUrl(`/api/rooms/${code}/qr.svg?for=${address}`)} alt={t("invite.qr")} />;
}
