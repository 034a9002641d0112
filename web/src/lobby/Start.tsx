import type { RoomView } from "../protocol/messages";
import { slips } from "../room/Amount";
import { type Room, useRoom } from "../room/room";
import { count, isolated, listed } from "../text/words";
import { Button } from "../ui/Button";
import { confirm } from "../ui/Confirm";

/** The game starts only with the settings that the host can see. */
async function startGame(room: Room, fill_with_bots: boolean): Promise<void> {
  // On a phone, tapping a button does not leave the field that is being typed in.
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  const taken = await room.pending.allTaken();
  const slip = Object.values(slips.value).find(Boolean);
  slip?.show();
  if (slip || !taken) return;
  const start = () => room.send({ type: "start", fill_with_bots });
  const doubt = doubtAbout(room.info.value as RoomView);
  if (doubt) confirm({ ...doubt, verb: "Start anyway", tone: "main", onYes: start });
  else start();
}

function doubtAbout({ seats }: RoomView) {
  if (seats.every((seat) => seat.member === null)) {
    return {
      title: "Nobody is seated",
      text: "Only bots will play, and everyone here will watch.",
    };
  }
  const away = seats.filter((seat) => seat.away).map((seat) => isolated(seat.name));
  if (!away.length) return null;
  return {
    title: `${listed(away)} ${away.length > 1 ? "are" : "is"} away`,
    text: "They will be in the game, and the table may have to wait for them. To play without them, unseat them under People.",
  };
}

/** The lobby's next step, always in view. */
export function Start() {
  const { room, info } = useRoom();
  const empty = info.seats.filter((seat) => seat.member === null && !seat.bot).length;
  const start = (fill_with_bots: boolean) => () => startGame(room, fill_with_bots);
  const host = info.members.find(({ id }) => id === info.host)?.name;
  if (!room.hosting) {
    return (
      <p class="start felt" role="status">
        <span>
          Waiting for <bdi>{host}</bdi> to{" "}
          {info.drafting === null ? "start the game" : "pick the seats"}
        </span>
      </p>
    );
  }
  if (info.drafting !== null) return <Picks seat={info.drafting} />;
  return (
    <div class="start felt">
      {empty > 0 && info.seats.length - empty >= 2 && (
        <Button onClick={start(false)}>Play with {info.seats.length - empty}</Button>
      )}
      <Button tone="main" icon="play" onClick={start(true)}>
        {empty
          ? `Start with ${count(empty, info.seats.some((seat) => seat.bot) ? "more bot" : "bot")}`
          : "Start the game"}
      </Button>
    </div>
  );
}

function Picks({ seat }: { seat: number }) {
  const { room, info } = useRoom();
  const pick = (member: number | null) => () => room.send({ type: "pick", member });
  return (
    <div class="start felt picks">
      Pick for seat {seat + 1}:
      {info.members
        .filter((member) => member.seat === null)
        .map(({ id, name }) => (
          <Button key={id} small tone="main" onClick={pick(id)}>
            <bdi>{name}</bdi>
          </Button>
        ))}
      <Button small onClick={pick(null)}>
        Leave it empty
      </Button>
    </div>
  );
}
