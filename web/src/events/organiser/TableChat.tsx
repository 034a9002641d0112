import type { EventChat } from "../../protocol/messages";
import { t } from "../../text/t";
import { Toggle } from "../../ui/fields";
import { useEvent } from "../Following";
import { usePoll } from "../poll";
import { useConfigure } from "./configure";

/** What a table's players have said, and the way to stop it. */
export function TableChat({ route }: { route: string }) {
  const { event } = useEvent();
  const poll = usePoll<EventChat>(`/api/events/${event.code}${route}`);
  const lines = poll.latest.value?.lines;
  if (!lines) return poll.failure.value && <p class="warning">{poll.failure.value.message}</p>;
  return (
    <>
      <h3>{t("chat.title")}</h3>
      <div class="chat-lines">
        {lines.map(({ name, text }, at) => (
          <p key={at}>
            <b>
              <bdi>{name}</bdi>
            </b>{" "}
            <bdi>{text}</bdi>
          </p>
        ))}
        {!lines.length && <small class="muted">{t("chat.none")}</small>}
      </div>
      {event.phase !== "over" && <ChatSwitch />}
    </>
  );
}

export function ChatSwitch() {
  const { chat } = useEvent().event.settings;
  const configure = useConfigure();
  return (
    <Toggle
      label={t("tournament.chat")}
      help={t("tournament.chat_help")}
      value={chat}
      onChange={(chat) => configure({ chat })}
    />
  );
}
