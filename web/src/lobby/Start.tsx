import { type Room, useRoom } from "../game/socket";
import type { RoomView } from "../protocol/messages";
import { slips } from "../room/AmountSetting";
import { startAlone } from "../room/againstBots";
import { ScreenButtons, screenName } from "../room/TvScreens";
import { rememberSettings } from "../settings/lastUsed";
import { isolated, listed, t, tx } from "../text/t";
import { Button } from "../ui/Button";
import { confirm } from "../ui/Confirm";
import "./lobby.css";

/** The game starts only with the settings that the host can see. */
async function startGame(room: Room, fill_with_bots: boolean): Promise<void> {
  // On a phone, tapping a button does not leave the field that is being typed in.
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  const taken = await room.pending.allTaken();
  const slip = Object.values(slips.value).find(Boolean);
  slip?.show();
  if (slip || !taken) return;
  const info = room.info.value as RoomView;
  const begin = () => {
    rememberSettings(room.info.value as RoomView);
    return room.send({ type: "start", fill_with_bots });
  };
  const seated = info.seats.filter(({ member }) => member !== null);
  const alone = seated.length === 1 && room.device.has(seated[0].member) && !info.unrated;
  const start = alone ? () => startAlone(begin) : begin;
  const doubt = doubtAbout(info);
  if (doubt) confirm(() => ({ ...doubt(), verb: t("start.anyway"), tone: "main", onYes: start }));
  else start();
}

function doubtAbout({ seats, settings }: RoomView) {
  if (seats.every((seat) => seat.member === null)) {
    return () => ({
      title: t("start.nobody_title"),
      text: t("start.nobody"),
    });
  }
  const away = seats.filter((seat) => seat.away).map((seat) => isolated(seat.name));
  if (!away.length || settings.pace === "days") return null;
  return () => ({
    title: t("start.away_title", { count: away.length, names: listed(away) }),
    text: t("start.away"),
  });
}

/** Whether people are meant to take a seat and go. A public lobby would free it. */
export const seatsAreKept = ({ settings }: RoomView) =>
  settings.pace === "days" && !settings.public;

/** The lobby's next step, always in view. */
export function Start() {
  const { room, info } = useRoom();
  const empty = info.seats.filter((seat) => seat.member === null && !seat.bot).length;
  const start = (fill_with_bots: boolean) => () => startGame(room, fill_with_bots);
  const host = info.members.find(({ id }) => id === info.host)?.name;
  if (!room.hosting) {
    const waiting = seatsAreKept(info) ? "start.waiting_days" : "start.waiting";
    return (
      <p class="start felt" role="status">
        <span>
          {tx(info.drafting === null ? waiting : "start.waiting_draft", {
            name: <bdi>{host}</bdi>,
          })}
        </span>
      </p>
    );
  }
  const screen = room.first.screens?.find(({ admitted }) => !admitted);
  if (screen) {
    return (
      <div class="start felt picks" role="status">
        {t("screens.asking", { screen: screenName(screen) })}
        <ScreenButtons screen={screen} />
      </div>
    );
  }
  if (info.drafting !== null) return <Picks seat={info.drafting} />;
  return (
    <div class="start felt">
      {empty > 0 && info.seats.length - empty >= 2 && (
        <Button onClick={start(false)}>
          {t("start.as_seated", { count: info.seats.length - empty })}
        </Button>
      )}
      <Button tone="main" icon="play" onClick={start(true)}>
        {empty
          ? t(info.seats.some((seat) => seat.bot) ? "start.more_bots" : "start.bots", {
              count: empty,
            })
          : t("start.game")}
      </Button>
    </div>
  );
}

function Picks({ seat }: { seat: number }) {
  const { room, info } = useRoom();
  const pick = (member: number | null) => () => room.send({ type: "pick", member });
  return (
    <div class="start felt picks">
      {t("start.pick", { seat: seat + 1 })}
      {info.members
        .filter((member) => member.seat === null)
        .map(({ id, name }) => (
          <Button key={id} small tone="main" onClick={pick(id)}>
            <bdi>{name}</bdi>
          </Button>
        ))}
      <Button small onClick={pick(null)}>
        {t("start.leave_empty")}
      </Button>
    </div>
  );
}
