import { useState } from "preact/hooks";
import { linkTo, me } from "../../api/http";
import { spellCode } from "../../lib/codes";
import { InviteQr } from "../../room/InviteQr";
import { NobodyCanJoin } from "../../room/NobodyCanJoin";
import { t, tx } from "../../text/t";
import { Button } from "../../ui/Button";
import { CopyField } from "../../ui/CopyField";
import { Icon } from "../../ui/Icon";
import { Sheet } from "../../ui/Sheet";
import { useEvent } from "../Following";
import { Withdraw } from "../MyPlace";
import { NameForm } from "../NameForm";
import { addressOf, comingRound } from "../words";
import { useAway } from "./away";
import { PlayerSheet } from "./PlayerSheet";

/** The way in, and who has come by it. */
export function Players() {
  const { event, pulse, change } = useEvent();
  const [opened, setOpened] = useState<number | "join" | null>(null);
  const away = useAway();
  const close = () => setOpened(null);
  // Whoever has deleted their data has no name, and nothing can be done for them.
  const players = event.players.filter(({ name }) => name);
  const player = players.find(({ id }) => id === opened);
  const mayJoin = event.phase !== "over" && !comingRound(event).final;
  const join = async (name: string) => (await change("POST", "/join", { name })) && close();
  return (
    <>
      {mayJoin && <Invite code={event.code} />}
      <section class="panel stack">
        <div class="row wrap">
          <h2 class="grow">{t("tournament.players_count", { count: pulse.players })}</h2>
          {pulse.you?.status !== "in" && mayJoin && (
            <Button small onClick={() => setOpened("join")}>
              {t("tournament.play_too")}
            </Button>
          )}
        </div>
        {players.length === 0 && <p class="muted">{t("tournament.nobody_yet")}</p>}
        {away.length > 0 && (
          <small class="muted">
            <Icon name="away" /> {t("tournament.away_count", { count: away.length })}
          </small>
        )}
        <ul class="row wrap entrants">
          {players.map((each) => (
            <li key={each.id}>
              <Button small onClick={() => setOpened(each.id)}>
                <bdi class="shortened">{each.name}</bdi>
                {away.includes(each.id) && <Icon name="away" label={t("seat.away")} />}
                {each.id === pulse.you?.player && <span class="tag">{t("tag.you")}</span>}
                {each.status !== "in" && <span class="tag">{t(`tournament.${each.status}`)}</span>}
              </Button>
            </li>
          ))}
        </ul>
        {players.length > 0 && <small class="muted">{t("tournament.players_help")}</small>}
      </section>
      <Withdraw />
      {player && <PlayerSheet player={player} onClose={close} />}
      {opened === "join" && (
        <Sheet title={t("tournament.play_too")} onClose={close}>
          <NameForm label={t("ui.your_name")} verb={t("tournament.join")} onSend={join} />
        </Sheet>
      )}
    </>
  );
}

function Invite({ code }: { code: string }) {
  return (
    <section class="panel invite">
      <div>
        <h2 class="eyebrow">{t("tournament.code")}</h2>
        <p class="code">{spellCode(code)}</p>
      </div>
      <InviteQr page="event" code={code} />
      <CopyField label={t("invite.link")} text={linkTo(`/event/${code}`)} />
      {me.value?.origin !== null && (
        <small class="muted">
          {tx("tournament.projector_help", { address: <b>{addressOf("/tv")}</b> })}
        </small>
      )}
      <NobodyCanJoin code={code} />
    </section>
  );
}
