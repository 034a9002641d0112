import { useState } from "preact/hooks";
import { t } from "../text/t";
import { Toggle } from "../ui/fields";
import { Fixed } from "./Fixed";
import { askHost } from "./requests";
import { SaveForm } from "./SaveForm";
import type { Panel } from "./useHostState";

const PUBLIC_SERVER = "https://ntfy.sh";

export function Notices({ state, change }: Panel) {
  const [typed, setTyped] = useState<string | null>(null);
  const set = (server: string | null) =>
    change(async () => {
      await askHost("PUT", "/ntfy", { server });
      setTyped(null);
    });
  return (
    <section class="panel stack">
      <h2>{t("push.host_title")}</h2>
      <p>{t(`push.host_${state.push}`)}</p>
      <Toggle
        label={t("push.host_ntfy")}
        help={
          state.ntfy ? t("push.host_through", { server: state.ntfy }) : t("push.host_ntfy_help")
        }
        value={!!state.ntfy}
        disabled={"ntfy" in state.fixed}
        onChange={(on) => (on ? setTyped(typed === null ? PUBLIC_SERVER : null) : set(null))}
      />
      <Fixed flag={state.fixed.ntfy} />
      {typed !== null && (
        <SaveForm
          label={t("push.host_server")}
          value={typed}
          onInput={setTyped}
          onSave={() => set(typed)}
        />
      )}
    </section>
  );
}
