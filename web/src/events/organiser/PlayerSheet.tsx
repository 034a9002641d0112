import type { EventPlayer } from "../../protocol/messages";
import { isolated, t } from "../../text/t";
import { Button } from "../../ui/Button";
import { confirm } from "../../ui/Confirm";
import { Sheet } from "../../ui/Sheet";
import { useEvent } from "../Following";
import { NameForm } from "../NameForm";
import { SecretLinkSheet, useSecretLink } from "./SecretLink";

export function PlayerSheet({ player, onClose }: { player: EventPlayer; onClose: () => void }) {
  const { event, change } = useEvent();
  const route = `/players/${player.id}`;
  const link = useSecretLink(`${route}/link`, "player");
  const name = isolated(player.name);
  const put = async (to: object) => (await change("PUT", route, to)) && onClose();
  const remove = () =>
    confirm(() => ({
      title: t("tournament.remove_title", { name }),
      text: t("tournament.remove_text"),
      verb: t("people.remove"),
      onYes: async () => (await change("DELETE", route)) && onClose(),
    }));
  const { status } = player;
  const over = event.phase === "over";
  return (
    <Sheet title={<bdi>{player.name}</bdi>} onClose={onClose}>
      <div class="stack">
        <NameForm
          label={t("lobby.player_name")}
          verb={t("tournament.rename")}
          name={player.name}
          onSend={(typed) => put({ name: typed })}
        />
        <div class="choices">
          {status === "in" && !over && (
            <Button icon="leave" onClick={() => put({ status: "withdrawn" })}>
              {t("tournament.gone_home")}
            </Button>
          )}
          {(status === "removed" || (status === "withdrawn" && !over)) && (
            <Button icon="check" onClick={() => put({ status: "in" })}>
              {t("tournament.let_back")}
            </Button>
          )}
          {status !== "removed" && (
            <>
              <Button icon="device" onClick={link.make}>
                {t("tournament.new_device")}
              </Button>
              <Button icon="close" onClick={remove}>
                {t("people.remove")}
              </Button>
            </>
          )}
        </div>
        {status === "in" && !over && <small class="muted">{t("tournament.gone_home_help")}</small>}
      </div>
      <SecretLinkSheet link={link} warning={t("tournament.new_device_help", { name })} />
    </Sheet>
  );
}
