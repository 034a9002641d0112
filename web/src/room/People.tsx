import { useRoom } from "../game/socket";
import { toggled } from "../lib/lists";
import type { MemberView } from "../protocol/messages";
import { isolated, listed, t } from "../text/t";
import { Button } from "../ui/Button";
import { confirm } from "../ui/Confirm";
import { Chip, Icon } from "../ui/Icon";
import { NameField } from "../ui/NameField";
import { SeatLink } from "./ChangeDevice";
import { Invite } from "./Invite";
import { offerBotSeat } from "./latecomers";
import { TvScreens } from "./TvScreens";

export default function People() {
  // A tournament's organiser names its players, and nobody is invited to its tables.
  if (useRoom().info.placard) return <Members />;
  return (
    <div class="stack">
      <Members />
      <MyName />
      <Invite />
      <h3 class="eyebrow">{t("screens.title")}</h3>
      <TvScreens />
    </div>
  );
}

/** The name of one of this device's players: by default, the one for whom it acts. */
export function MyName({ member }: { member?: number }) {
  const { room, info } = useRoom();
  const by = member ?? room.you.value.member;
  const name = info.members.find(({ id }) => id === by)?.name ?? "";
  const label = room.device.players.value.length > 1 ? t("lobby.player_name") : undefined;
  return (
    <NameField key={by} name={name} label={label} onRename={(typed) => room.rename(typed, by)} />
  );
}

export function Members({ only }: { only?: (member: MemberView) => boolean }) {
  const { room, info } = useRoom();
  const members = only ? info.members.filter(only) : info.members;
  if (!members.length) return null;
  const standing = info.phase === "lobby" ? t("tag.standing") : t("tag.watching");
  return (
    <ul class="members" aria-label={t("people.list")}>
      {members.map((member) => (
        <li key={member.id} class="row wrap">
          <span class="name">
            {member.seat === null ? (
              <Icon name="eye" />
            ) : (
              <Chip token={info.seats[member.seat].token} />
            )}
            <bdi class="shortened">{member.name}</bdi>
          </span>
          <DeviceTag member={member} />
          {member.id === info.host && <span class="tag">{t("tag.host")}</span>}
          <small class="muted">
            {!member.present
              ? t("tag.away")
              : member.knocking
                ? t("tag.knocking")
                : member.seat === null && standing}
          </small>
          {!room.device.has(member.id) && <MemberActions member={member} />}
        </li>
      ))}
    </ul>
  );
}

/** Says who is on this device, and who shares another's. */
function DeviceTag({ member }: { member: MemberView }) {
  const { room, info } = useRoom();
  if (room.device.has(member.id)) {
    return (
      <span class="tag">{t(room.device.players.value.length > 1 ? "tag.here" : "tag.you")}</span>
    );
  }
  const first = info.members.find(({ id }) => id === member.device && id !== member.id);
  return first ? (
    <Icon name="sofa" label={t("people.shares", { name: isolated(first.name) })} />
  ) : null;
}

function MemberActions({ member }: { member: MemberView }) {
  const { room, info } = useRoom();
  const { id, seat, present } = member;
  const name = isolated(member.name);
  const lobby = info.phase === "lobby";
  const muted = room.muted.value.includes(id);
  const free = info.seats.findIndex((place) => place.member === null && !place.bot);
  const out = (at: number) => room.playback.view.value?.players[at].out;
  const betweenVisits = (at: number) =>
    info.settings.pace === "days" &&
    !(info.seats[at].stand_in || room.you.value.may_replace?.includes(at));
  const device = info.members.filter((each) => each.device === id).map((each) => each.name);
  const remove = () =>
    confirm(() => ({
      title: t("people.remove_title"),
      text:
        device.length > 1
          ? t("people.remove_device", { names: listed(device.map(isolated)) })
          : t(device.length ? "people.remove_text" : "people.remove_added", { name }),
      verb: t("people.remove"),
      onYes: () => room.send({ type: "remove", member: id }),
    }));
  return (
    <span class="row wrap member-actions">
      {room.hosting && lobby && seat === null && free >= 0 && info.drafting === null && (
        <Button
          small
          label={t("people.seat_named", { name })}
          onClick={() => room.send({ type: "sit", seat: free, member: id })}
        >
          {t("people.seat")}
        </Button>
      )}
      {room.hosting && lobby && seat !== null && info.drafting === null && (
        <Button
          small
          label={t("people.unseat_named", { name })}
          onClick={() => room.send({ type: "sit", seat: null, member: id })}
        >
          {t("people.unseat")}
        </Button>
      )}
      {room.hosting &&
        info.phase === "live" &&
        seat === null &&
        present &&
        info.seats.map(
          (place, at) =>
            place.away &&
            !betweenVisits(at) &&
            !out(at) && (
              <Button
                key={at}
                small
                tone="main"
                onClick={() => room.send({ type: "give_seat", seat: at, member: id })}
              >
                {t("people.give_seat", { name: isolated(place.name) })}
              </Button>
            ),
        )}
      {room.hosting && present && member.seat_request && (
        <Button small tone="main" onClick={() => offerBotSeat(room, member)}>
          {t("people.let_play")}
        </Button>
      )}
      {room.hosting && !present && !member.program && seat !== null && info.phase !== "over" && (
        <SeatLink seat={seat} name={name} />
      )}
      {room.hosting && present && !member.program && (lobby || seat !== null) && (
        <Button
          small
          label={t("people.make_host_named", { name })}
          onClick={() => room.send({ type: "hand_over", member: id })}
        >
          {t("people.make_host")}
        </Button>
      )}
      {room.hosting && (lobby || seat === null) && (
        <Button small label={t("people.remove_named", { name })} onClick={remove}>
          {t("people.remove")}
        </Button>
      )}
      <Button
        small
        label={t("people.mute_named", { name })}
        pressed={muted}
        onClick={() => room.mute(toggled(room.muted.value, id))}
      >
        {t("people.mute")}
      </Button>
    </span>
  );
}
