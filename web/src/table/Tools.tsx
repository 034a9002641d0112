import { deedsOf } from "../board/spaces";
import { layout } from "../lib/screen";
import { Button } from "../ui/Button";
import type { IconName } from "../ui/icons";
import { isMyMove, useTable } from "./desk";

interface ToolProps {
  icon: IconName;
  text: string;
  onClick: () => unknown;
  pressed?: boolean;
  refusal?: string | null;
  badge?: number;
}

export function Tool({ text, badge, ...button }: ToolProps) {
  return (
    <Button tone="quiet" class="tool" {...button}>
      {text}
      {badge ? <span class="badge">{Math.min(badge, 99)}</span> : null}
    </Button>
  );
}

/** What is always within reach, under the main action. */
export function Tools() {
  const table = useTable();
  const { room, desk, info, view, playing } = table;
  const open = desk.panel.value;
  const wide = layout.value === "wide";
  const held = "You can hold another player's roll once a round.";
  return (
    <div class="tools">
      {playing !== null && (
        <>
          <Tool
            icon="house"
            text="Manage"
            pressed={open === "manage"}
            refusal={deedsOf(view, playing).length ? null : "You have no deeds to manage yet."}
            onClick={() => desk.open(open === "manage" ? null : "manage")}
          />
          <Tool
            icon="trade"
            text="Trade"
            pressed={open === "trade"}
            onClick={() => desk.open(open === "trade" ? null : "trade")}
          />
          {info.rules.anytime && (
            <Tool
              icon="hold"
              text="Hold"
              refusal={room.you.value.may_hold ? null : held}
              onClick={() => room.send({ type: "hold", on: true })}
            />
          )}
        </>
      )}
      {playing !== null && room.you.value.may_hint && (
        <Tool
          icon="bulb"
          text="Hint"
          refusal={isMyMove(table) ? null : "Ask when it is your move."}
          onClick={() => desk.show({ kind: "hint" })}
        />
      )}
      {info.phase === "over" && (
        <Tool icon="shield" text="Verify dice" onClick={() => desk.show({ kind: "verify" })} />
      )}
      {!wide && (
        <>
          <Tool icon="log" text="Log" onClick={() => desk.show({ kind: "log" })} />
          {!room.you.value.onlooker && (
            <Tool
              icon="chat"
              text="Chat"
              badge={room.unread.value}
              onClick={() => desk.show({ kind: "chat" })}
            />
          )}
          <MenuTool />
        </>
      )}
    </div>
  );
}

export function MenuTool() {
  const { room, desk, info } = useTable();
  const knocking = room.hosting ? info.members.filter((member) => member.knocking).length : 0;
  return (
    <Tool icon="menu" text="Menu" badge={knocking} onClick={() => desk.show({ kind: "menu" })} />
  );
}
