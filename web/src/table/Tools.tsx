import { useRef, useState } from "preact/hooks";
import { ReactionFace } from "../board/Face";
import { deedsOf } from "../board/spaces";
import { useBorrowedFocus } from "../lib/focus";
import { useDismiss } from "../lib/router";
import { layout } from "../lib/screen";
import { mayReact, Reactions } from "../room/Reactions";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import type { IconName } from "../ui/icons";
import { isMyMove, useTable } from "./ui_state";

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
  const { source, room, desk, info, view, playing } = table;
  const open = desk.panel.value;
  const wide = layout.value === "wide";
  // The tools keep their places while the device changes hands.
  const wait = source.device.handingOver.value ? t("device.take_first") : null;
  const held = t("room.hold_once");
  // On a phone that lies sideways the row is full, so there the reactions are only in the chat.
  const reacts = (wide || layout.value === "tall") && mayReact(room);
  const [reacting, setReacting] = useState(false);
  if (reacts && reacting) return <ReactionTools onClose={() => setReacting(false)} />;
  return (
    <div class={`tools ${reacts ? "full" : ""}`}>
      {(playing !== null || wait) && (
        <>
          <Tool
            icon="house"
            text={t("tool.manage")}
            pressed={open === "manage"}
            refusal={wait ?? (deedsOf(view, playing ?? 0).length ? null : t("manage.none"))}
            onClick={() => desk.open(open === "manage" ? null : "manage")}
          />
          <Tool
            icon="trade"
            text={t("tool.trade")}
            pressed={open === "trade"}
            refusal={wait}
            onClick={() => desk.open(open === "trade" ? null : "trade")}
          />
          {room && info.rules.anytime && (
            <Tool
              icon="hold"
              text={t("tool.hold")}
              refusal={wait ?? (source.you.value.may_hold ? null : held)}
              onClick={() => source.send({ type: "hold", on: true })}
            />
          )}
        </>
      )}
      {playing !== null && source.you.value.may_hint && (
        <Tool
          icon="bulb"
          text={t("hint.title")}
          refusal={isMyMove(table) ? null : t("hint.not_now")}
          onClick={() => desk.show({ kind: "hint" })}
        />
      )}
      {room?.hosting && info.phase === "live" && !source.you.value.may_hint && !info.paused && (
        <Tool
          icon="pause"
          text={t("menu.pause")}
          onClick={() => source.send({ type: "pause", on: true })}
        />
      )}
      {info.phase === "over" && source.code && (
        <Tool icon="shield" text={t("tool.verify")} onClick={() => desk.show({ kind: "verify" })} />
      )}
      {reacts && (
        <Button
          tone="quiet"
          class="tool react"
          label={t("reaction.title")}
          onClick={() => setReacting(true)}
        >
          <ReactionFace reaction="laugh" />
        </Button>
      )}
      {!wide && (
        <>
          <Tool icon="log" text={t("log.title")} onClick={() => desk.show({ kind: "log" })} />
          {room?.mayChat && (
            <Tool
              icon="chat"
              text={t("chat.title")}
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

/** They take the tools' place, and so cover nothing. */
function ReactionTools({ onClose }: { onClose: () => void }) {
  const close = useRef<HTMLButtonElement>(null);
  useDismiss(onClose);
  useBorrowedFocus(close);
  return (
    <div class="tools">
      <Reactions onPick={onClose} />
      <Button
        element={close}
        tone="quiet"
        class="tool"
        icon="close"
        label={t("ui.close")}
        onClick={onClose}
      />
    </div>
  );
}

export function MenuTool() {
  const { room, desk, info } = useTable();
  const knocking = room?.hosting ? info.members?.filter((member) => member.knocking).length : 0;
  return (
    <Tool
      icon="menu"
      text={t("menu.title")}
      badge={knocking}
      onClick={() => desk.show({ kind: "menu" })}
    />
  );
}
