import { useState } from "preact/hooks";
import { me } from "../api/http";
import { readStored, store } from "../lib/prefs";
import { t } from "../text/t";
import { Button } from "../ui/Button";

/** Names what the server's proxy leaves out. One that stops no game can be put away for good. */
export function ProxyNotice() {
  const [seen, setSeen] = useState(() => readStored<string>("proxy"));
  const missing = me.value?.missing_headers ?? [];
  const headers = missing.join(", ");
  const blocking = missing.includes("Host");
  if (!headers || (!blocking && headers === seen)) return null;
  const close = () => {
    store("proxy", headers);
    setSeen(headers);
  };
  return (
    <div class="proxy-notice row" role="alert">
      <p class="grow">
        {blocking ? t("proxy.blocking", { headers: "Host" }) : t("proxy.harmless", { headers })}
      </p>
      {!blocking && <Button tone="quiet" icon="close" label={t("ui.close")} onClick={close} />}
    </div>
  );
}
