import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { spellCode } from "../lib/codes";
import { toast } from "../lib/toast";
import type { HostState, WayIn } from "../protocol/messages";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { confirm } from "../ui/Confirm";
import { CopyField } from "../ui/CopyField";
import { Toggle } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { QrCode } from "../ui/QrCode";
import { Fixed } from "./Fixed";
import { askHost } from "./requests";
import { SaveForm } from "./SaveForm";
import type { Panel } from "./useHostState";
import { waitingRoom } from "./waitingRoom";

function whoCanGetIn(state: HostState): string {
  const { network, public_site, fixed, proxied } = state;
  const byNetwork = network.on && (network.address || state.exposed || state.contained);
  if (public_site) return t("hosting.now_public", { address: public_site });
  if (state.tunnel_state === "up") return t(byNetwork ? "hosting.now_both" : "hosting.now_link");
  if (network.on && fixed.network) return t("hosting.now_whoever_reaches");
  if (byNetwork) return t("hosting.now_network");
  return proxied ? "" : t("hosting.now_nobody");
}

export function WaysIn(panel: Panel) {
  return (
    <section class="panel stack">
      <div>
        <h2>{t("hosting.ways")}</h2>
        <p role="status">
          {whoCanGetIn(panel.state)} {panel.state.proxied && t("hosting.now_proxy")}
        </p>
      </div>
      <Network {...panel} />
      <Tunnel {...panel} />
      <Password {...panel} />
    </section>
  );
}

interface WayProps extends Panel {
  name: "network" | "tunnel";
  children: ComponentChildren;
}

/** A switch that asks before it shuts out those who have come. */
function Way({ state, change, name, children }: WayProps) {
  const turn = (on: boolean) => change(() => askHost("PUT", `/${name}`, { on }));
  const shut = () =>
    confirm(() => ({
      title: t("hosting.shut_title"),
      text: t(`hosting.${name}_shut`),
      verb: t("hosting.shut"),
      onYes: () => turn(false),
    }));
  return (
    <div class="way stack">
      <Toggle
        label={t(`hosting.${name}`)}
        help={t(`hosting.${name}_help`)}
        value={state[name].on}
        disabled={name in state.fixed}
        onChange={(on) => (on || !state[name].arrived ? turn(on) : shut())}
      />
      <Fixed flag={state.fixed[name]} />
      {children}
    </div>
  );
}

function Address({ way, label, causes }: { way: WayIn; label: string; causes: string[] }) {
  if (!way.address) return null;
  const room = waitingRoom();
  return (
    <div class="address">
      <QrCode
        text={room ? `${way.address}/room/${room}` : way.address}
        label={t("hosting.qr", { what: label })}
      />
      <div class="stack">
        <p>{room ? t("hosting.scan_room", { code: spellCode(room) }) : t("hosting.scan")}</p>
        <CopyField label={label} text={way.address} />
        {way.arrived && (
          <p class="gain">
            <Icon name="check" /> {t("hosting.arrived")}
          </p>
        )}
        <details>
          <summary>{t(way.arrived ? "hosting.not_everyone" : "hosting.nobody_yet")}</summary>
          <ul class="causes">
            {causes.map((cause) => (
              <li key={cause}>{cause}</li>
            ))}
          </ul>
        </details>
      </div>
    </div>
  );
}

function Network(panel: Panel) {
  const { network, system, exposed, contained } = panel.state;
  const lack = contained ? "contained" : exposed ? "exposed" : "no_network";
  const port = network.address ? new URL(network.address).port || "80" : "";
  const causes = [
    t("hosting.cause_firewall", { system, port }),
    t("hosting.cause_wifi"),
    t("hosting.cause_vpn"),
  ];
  return (
    <Way {...panel} name="network">
      <Address way={network} label={t("hosting.network_address")} causes={causes} />
      {network.on && !network.address && (
        <p class="warning">{t(`hosting.${lack}`, { name: location.hostname })}</p>
      )}
    </Way>
  );
}

function Tunnel(panel: Panel) {
  const { tunnel, tunnel_state: phase, tunnel_cause: cause, cloudflared_downloads } = panel.state;
  const retry = () => panel.change(() => askHost("PUT", "/tunnel", { on: true }));
  const causes = [t("hosting.cause_old_link"), t("hosting.cause_dns"), t("hosting.cause_sleep")];
  const trouble = phase === "down" || phase === "lost" || phase === "failed" || phase === "missing";
  return (
    <Way {...panel} name="tunnel">
      {(phase === "asking" || phase === "connected") && (
        <p class="warning" role="status">
          {t("hosting.tunnel_coming")}
        </p>
      )}
      {trouble && (
        <div class="warning stack" role="status">
          <p>{t(`hosting.tunnel_${phase}`)}</p>
          {cause && <small lang="en">{cause}</small>}
          {!tunnel.on && (
            <div class="row wrap">
              {phase === "missing" && (
                <a
                  class="button main"
                  href={cloudflared_downloads}
                  target="_blank"
                  rel="noreferrer"
                >
                  {t("hosting.get_cloudflared")}
                </a>
              )}
              <Button onClick={retry}>{t("door.try_again")}</Button>
            </div>
          )}
        </div>
      )}
      <Address way={tunnel} label={t("hosting.tunnel_address")} causes={causes} />
      {tunnel.on && <small class="muted">{t("hosting.tunnel_terms")}</small>}
    </Way>
  );
}

function Password({ state, change }: Panel) {
  const [typed, setTyped] = useState<string | null>(null);
  const flag = state.fixed.password;
  const set = (password: string | null) =>
    change(async () => {
      await askHost("PUT", "/password", { password });
      setTyped(null);
      if (password) toast(t("hosting.password_set"));
    });
  return (
    <div class="way stack">
      <Toggle
        label={t("password.label")}
        help={t(state.password ? "hosting.password_on" : "hosting.password_off")}
        value={state.password}
        disabled={!!flag}
        onChange={(on) => (on ? setTyped(typed === null ? "" : null) : set(null))}
      />
      <Fixed flag={flag} />
      {typed !== null && (
        <SaveForm
          label={t("hosting.new_password")}
          value={typed}
          onInput={setTyped}
          onSave={() => set(typed)}
        />
      )}
      {state.password && typed === null && !flag && (
        <div class="row">
          <Button small onClick={() => setTyped("")}>
            {t("hosting.change_password")}
          </Button>
        </div>
      )}
    </div>
  );
}
