import { count } from "../app/words";
import { useRoom } from "../room/room";
import { Button } from "../ui/Button";

/** The lobby's next step, always in view. */
export function Start() {
  const { room, info } = useRoom();
  const empty = info.seats.filter((seat) => seat.member === null && !seat.bot).length;
  const start = (fill_with_bots: boolean) => () => room.send({ type: "start", fill_with_bots });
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
