import type { ComponentChildren } from "preact";
import { SpaceDetails } from "../board/SpaceDetails";
import { Verify } from "../fair/LazyVerify";
import { toggled } from "../lib/lists";
import { layout } from "../lib/screen";
import { Chat } from "../room/Chat";
import { People } from "../room/People";
import { spaceName } from "../text/board";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Toggle } from "../ui/fields";
import { Chip } from "../ui/Icon";
import { Name } from "../ui/Name";
import { Sheet } from "../ui/Sheet";
import { Clock, holders } from "./Clock";
import { NO_DRAFT, withDeed } from "./deal";
import { type AtTable, isMyMove, type SheetName, useTable } from "./desk";
import { Hint } from "./Hint";
import { RoomLog } from "./LogView";
import { DeedActions, whyNotNow } from "./Manage";
import { Menu } from "./Menu";
import { PanelBody, panelTitle } from "./Panels";
import { PlayerDetails } from "./PlayerDetails";

/** Whatever is open over the table. */
export function Sheets() {
  const table = useTable();
  const { desk, seat } = table;
  const panel = layout.value === "wide" ? null : desk.panel.value;
  const sheet = desk.sheet.value;
  const [title, body] = sheet ? contentOf(table, sheet) : [];
  // A sheet hides the dock, and the clock runs on.
  const titled = (text: ComponentChildren) => (
    <span class="row">
      {text}
      {seat !== null && holders(table).includes(seat) && (
        <>
          <span class="tag">{t("tag.holding")}</span>
          <Clock />
        </>
      )}
      {table.room.device.shared.value && seat !== null && (
        <Chip token={table.info.seats[seat].token} />
      )}
      {isMyMove(table) && seat !== null && (
        <>
          <span class="tag">{t("tag.your_move")}</span>
          <Clock seat={seat} />
        </>
      )}
    </span>
  );
  return (
    <>
      {panel && (
        <Sheet key={panel} clear title={titled(panelTitle(panel))} onClose={() => desk.open(null)}>
          <PanelBody panel={panel} />
        </Sheet>
      )}
      {sheet && (
        <Sheet
          key={sheet.kind}
          clear={sheet.kind === "hint"}
          title={titled(title)}
          onClose={() => desk.show(null)}
        >
          {body}
        </Sheet>
      )}
    </>
  );
}

function contentOf({ info, view }: AtTable, sheet: SheetName): ComponentChildren[] {
  switch (sheet.kind) {
    case "space":
      return [
        spaceName(sheet.space),
        <SpaceDetails
          key=""
          index={sheet.space}
          view={view}
          players={info.seats}
          rules={info.rules}
        >
          <SpaceActions space={sheet.space} />
        </SpaceDetails>,
      ];
    case "player":
      return [
        <Name key="" player={info.seats[sheet.seat]} />,
        <PlayerDetails key="" view={view} seat={sheet.seat}>
          <PlayerActions rival={sheet.seat} />
        </PlayerDetails>,
      ];
    case "verify":
      return [t("fair.verify"), <Verify key="" code={info.code} />];
    default: {
      const Body = { menu: Menu, log: RoomLog, chat: Chat, people: People, hint: Hint }[sheet.kind];
      return [t(`${sheet.kind}.title`), <Body key="" />];
    }
  }
}

function SpaceActions({ space }: { space: number }) {
  const table = useTable();
  const { room, desk, view, playing } = table;
  const deed = view.deeds[space];
  if (!deed || playing === null) return null;
  const trade = () => {
    desk.draft.value = withDeed(NO_DRAFT, space, deed.owner, playing);
    desk.open("trade");
  };
  const mine = deed.owner === playing;
  return (
    <>
      <DeedActions deed={space} />
      {!room.game.value?.untradable?.includes(space) && (
        <Button icon="trade" onClick={trade}>
          {mine ? t("trade.it") : t("trade.make_offer")}
        </Button>
      )}
      {mine && <small class="muted">{whyNotNow(table)}</small>}
    </>
  );
}

function PlayerActions({ rival }: { rival: number }) {
  const { room, desk, info, view, playing } = useTable();
  const { bot, away } = info.seats[rival];
  const rejected = room.standingOrder("reject_from");
  const trade = () => {
    desk.draft.value = { ...NO_DRAFT, to: rival };
    desk.open("trade");
  };
  return (
    <>
      {bot && (
        <p class="muted">
          {t("player.bot", {
            level: t(`level.${bot.level}`),
            personality: t(`personality.${bot.personality}`),
          })}
        </p>
      )}
      {away && <p class="muted">{t("player.away")}</p>}
      {room.you.value.may_replace?.includes(rival) && (
        <Button icon="bot" onClick={() => room.send({ type: "stand_in", seat: rival, on: true })}>
          {t("player.replace")}
        </Button>
      )}
      {playing !== null && playing !== rival && !view.players[rival].out && (
        <>
          <Toggle
            label={t("player.reject_offers")}
            value={rejected.value.includes(rival)}
            onChange={() => rejected.onChange(toggled(rejected.value, rival))}
          />
          <Button icon="trade" onClick={trade}>
            {t("trade.make_offer")}
          </Button>
        </>
      )}
    </>
  );
}
