import { useEffect } from "preact/hooks";
import { linkTo, meet } from "../api/http";
import { t } from "../text/t";
import { QrCode } from "../ui/QrCode";

const REFRESH_MS = 5000;

/** The invite's QR code. While it is shown, it and the links follow the server's address. */
export function InviteQr({ code, page = "room" }: { code: string; page?: "room" | "event" }) {
  useEffect(() => {
    const timer = setInterval(() => document.hidden || meet().catch(() => {}), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  return <QrCode text={linkTo(`/${page}/${code}`)} label={t("invite.qr")} />;
}
