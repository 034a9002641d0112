import { toggled } from "../lib/lists";
import type { MemberView } from "../protocol/messages";
import { isolated } from "../text/words";
import { Button } from "../ui/Button";
import { confirm } from "../ui/Confirm";
import { Chip, Icon } from "../ui/Icon";
import { NameField } from "../ui/NameField";
import { Invite } from "./Invite";
import { useRoom } from "./room";

export function People() {
  return (
    <div class="stack">
      <Members />
      <MyName />
      <Invite />
    </div>
  );
}

export function MyName() {
  const { room, info } = useRoom();
  const name = info.members.find(({ id }) => id === room.you.value.member)?.name ?? "";
  return <NameField name={name} onRename={(typed) => room.rename(typed)} />;
}

export function Members() {
  const { room, info } = useRoom();
  const standing = info.phase === "lobby" ? "standing" : "watching";
  return (
    <ul class="members" aria-label="People in the room">
      {info.members.map((member) => (
        <li key={member.id} class="row wrap">
          <span class="name">
            {member.seat === null ? (
              <Icon name="eye" />
            ) : (
              <Chip token={info.seats[member.seat].token} />
            )}
            <bdi class="shortened">{member.name}</bdi>
          </span>
          {member.id === room.you.value.member && <span class="tag">you</span>}
          {member.id === info.host && <span class="tag">host</span>}
          <small class="muted">
            {!member.present
              ? "away"
              : member.knocking
                ? "at the door"
                : member.seat === null && standing}
          </small>
          {member.id !== room.you.value.member && <MemberActions member={member} />}
        </li>
      ))}
    </ul>
  );
}

function MemberActions({ member }: { member: MemberView }) {
  const { room, info } = useRoom();
  const { id, seat, present } = member;
  const name = isolated(member.name);
  const lobby = info.phase === "lobby";
  const muted = room.muted.value.includes(id);
  const free = info.seats.findIndex((place) => place.member === null && !place.bot);
  const out = (at: number) => room.playback.view.value?.players[at].out;
  const remove = () =>
    confirm({
      title: "Remove them?",
      text: `${name} will not be able to come back to this room.`,
      verb: "Remove",
      onYes: () => room.send({ type: "remove", member: id }),
    });
  return (
    <span class="row wrap member-actions">
      {room.hosting && lobby && seat === null && free >= 0 && info.drafting === null && (
        <Button
          small
          label={`Seat ${name}`}
          onClick={() => room.send({ type: "sit", seat: free, member: id })}
        >
          Seat
        </Button>
      )}
      {room.hosting && lobby && seat !== null && info.drafting === null && (
        <Button
          small
          label={`Unseat ${name}`}
          onClick={() => room.send({ type: "sit", seat: null, member: id })}
        >
          Unseat
        </Button>
      )}
      {room.hosting &&
        info.phase === "live" &&
        seat === null &&
        present &&
        info.seats.map(
          (place, at) =>
            place.away &&
            !out(at) && (
              <Button
                key={at}
                small
                tone="main"
                onClick={() => room.send({ type: "give_seat", seat: at, member: id })}
              >
                Give {isolated(place.name)}'s seat
              </Button>
            ),
        )}
      {room.hosting && present && !member.program && (lobby || seat !== null) && (
        <Button
          small
          label={`Make host: ${name}`}
          onClick={() => room.send({ type: "hand_over", member: id })}
        >
          Make host
        </Button>
      )}
      {room.hosting && (lobby || seat === null) && (
        <Button small label={`Remove ${name}`} onClick={remove}>
          Remove
        </Button>
      )}
      <Button
        small
        label={`Mute ${name}`}
        pressed={muted}
        onClick={() => room.mute(toggled(room.muted.value, id))}
      >
        Mute
      </Button>
    </span>
  );
}
