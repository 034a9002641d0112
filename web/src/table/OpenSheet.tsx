import type { ComponentChildren } from "preact";
import { SpaceDetails } from "../board/SpaceDetails";
import { Verify } from "../fair/LazyVerify";
import { toggled } from "../lib/lists";
import { AllowHints } from "../room/AllowHints";
import { Chat } from "../room/Chat";
import { spaceName } from "../text/board";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Toggle } from "../ui/fields";
import { lazy, lazyPart } from "../ui/lazy";
import { Name, ratingText } from "../ui/Name";
import { Sheet } from "../ui/Sheet";
import { RoomLog } from "./log/LogView";
import { Menu } from "./Menu";
import { Titled } from "./Panels";
import { PlayerDetails } from "./PlayerDetails";
import { shownView } from "./shownView";
import { tradeDeed } from "./trade/editing";
import { type AtTable, type SheetName, useTable } from "./ui_state";

const People = lazyPart(() => import("../room/People"));
const Hint = lazy(
  () => import("./coach/Hint"),
  (failed) => <p>{failed ? t("ui.not_loaded") : t("hint.thinking")}</p>,
);

export default function OpenSheet({ sheet }: { sheet: SheetName }) {
  const table = useTable();
  if (sheet.kind === "menu") return <Menu />;
  const [title, body] = contentOf(table, sheet);
  return (
    <Sheet
      key={sheet.kind}
      clear={sheet.kind === "hint"}
      title={<Titled>{title}</Titled>}
      onClose={() => table.desk.show(null)}
    >
      {body}
    </Sheet>
  );
}

function contentOf(table: AtTable, sheet: SheetName): ComponentChildren[] {
  const { info, view } = table;
  switch (sheet.kind) {
    case "space":
      return [
        spaceName(sheet.space),
        <SpaceDetails
          key=""
          index={sheet.space}
          view={shownView(table)}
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
      return [t("fair.verify"), <Verify key="" code={table.source.code} />];
    case "people":
      return [t("people.title"), <People key="" />];
    case "menu":
      return [];
    default: {
      const Body = { log: RoomLog, chat: Chat, hint: Hint }[sheet.kind];
      return [t(`${sheet.kind}.title`), <Body key="" />];
    }
  }
}

function SpaceActions({ space }: { space: number }) {
  const table = useTable();
  const { source, desk, view, playing } = table;
  const deed = view.deeds[space];
  if (!deed || playing === null) return null;
  const mine = deed.owner === playing;
  const manage = () => {
    desk.sought.value = space;
    desk.open("manage");
  };
  return (
    <>
      {mine && (
        <Button icon="house" onClick={manage}>
          {t("manage.title")}
        </Button>
      )}
      {!source.game.value?.untradable?.includes(space) && (
        <Button icon="trade" onClick={() => tradeDeed(table, playing, space)}>
          {mine ? t("trade.it") : t("trade.make_offer")}
        </Button>
      )}
    </>
  );
}

function PlayerActions({ rival }: { rival: number }) {
  const { source, room, desk, info, view, playing } = useTable();
  const { bot, away, rating } = info.seats[rival];
  const rejected = room?.standingOrder("reject_from");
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
      {rating && <p class="muted">{t("seat.rating", { rating: ratingText(rating) })}</p>}
      {away && <p class="muted">{t("player.away")}</p>}
      {room && <AllowHints seat={rival} />}
      {source.you.value.may_replace?.includes(rival) && (
        <Button icon="bot" onClick={() => source.send({ type: "stand_in", seat: rival, on: true })}>
          {t("player.replace")}
        </Button>
      )}
      {playing !== null && playing !== rival && !view.players[rival].out && (
        <>
          {rejected && (
            <Toggle
              label={t("player.reject_offers")}
              value={rejected.value.includes(rival)}
              onChange={() => rejected.onChange(toggled(rejected.value, rival))}
            />
          )}
          <Button icon="trade" onClick={() => desk.tradeWith(playing, rival)}>
            {t("trade.make_offer")}
          </Button>
        </>
      )}
    </>
  );
}
