import { useEffect } from "preact/hooks";
import { type Room, useRoom } from "../game/socket";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Feed } from "../ui/Feed";
import { Chip } from "../ui/Icon";
import { mayReact, Reactions } from "./Reactions";

/** On a phone the chat is a sheet, which would hide the reaction. */
function closeSheet({ target }: MouseEvent): void {
  (target as Element).closest("dialog")?.close();
}

/** Only a tournament's table ever takes no chat. */
function closedBecause(room: Room): string {
  const { placard, phase } = room.info.value ?? {};
  if (!placard) return "";
  if (!room.device.seated.value.length) return t("room.players_chat");
  return placard.chat && phase === "live" ? "" : t("chat.closed");
}

export function Chat() {
  const { room, info } = useRoom();
  const typed = room.unsent.value;
  const setTyped = (text: string) => {
    room.unsent.value = text;
  };
  const lines = room.chat.value.filter(({ member }) => !room.muted.value.includes(member));
  useEffect(() => {
    room.unread.value = 0;
  });
  const closed = closedBecause(room);
  const say = async (event: Event) => {
    event.preventDefault();
    if (!typed.trim()) return;
    setTyped("");
    // Put a refused message back in the field, so that it can be edited.
    if (!(await room.send({ type: "say", text: typed }))) setTyped(room.unsent.value || typed);
  };
  return (
    <div class="chat">
      <Feed label={t("chat.messages")}>
        {info.placard && <small class="muted">{t("chat.organiser_reads")}</small>}
        <div role="log">
          {lines.map(({ member, name, text }, at) => {
            const token = info.seats.find((seat) => seat.member === member)?.token;
            return (
              <p key={at}>
                {token && <Chip token={token} />}{" "}
                <b>
                  <bdi>{name}</bdi>
                </b>{" "}
                <bdi>{text}</bdi>
              </p>
            );
          })}
        </div>
        {!lines.length && <p class="muted">{t("chat.none")}</p>}
      </Feed>
      {mayReact(room) && <Reactions onPick={closeSheet} />}
      {closed ? (
        <p class="muted">{closed}</p>
      ) : (
        <form class="row" onSubmit={say}>
          <input
            class="field grow"
            aria-label={t("chat.message")}
            placeholder={t("chat.placeholder")}
            dir="auto"
            autocomplete="off"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
          <Button submit icon="send" label={t("chat.send")} />
        </form>
      )}
    </div>
  );
}
