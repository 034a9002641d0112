import { useState } from "preact/hooks";
import { siteUrl } from "../lib/basePathAndBuild";
import { RulesLink } from "../settings/RulesLink";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import type { IconName } from "../ui/icons";
import { lazyPart } from "../ui/lazy";
import { Preferences } from "../ui/Preferences";
import { Sheet } from "../ui/Sheet";
import { useTable } from "./ui_state";

export type RoomPage = "seat" | "game" | "end";
type Page = RoomPage | "prefs";

const MenuPages = lazyPart(() => import("./MenuPages"));

/** At most eight entries, for anyone. What is seldom needed is on the pages behind them. */
export function Menu() {
  const { desk } = useTable();
  const [page, setPage] = useState<Page | null>(null);
  const titles = useTitles();
  const title = page ? (
    <span class="row menu-title">
      <Button tone="quiet" icon="left" label={t("menu.back")} onClick={() => setPage(null)} />
      {titles[page]}
    </span>
  ) : (
    t("menu.title")
  );
  return (
    <Sheet key={page} title={title} onClose={() => desk.show(null)}>
      {page === "prefs" ? (
        <Preferences />
      ) : page ? (
        <MenuPages page={page} />
      ) : (
        <Entries onOpen={setPage} />
      )}
    </Sheet>
  );
}

function useTitles(): Record<Page, string> {
  const { source } = useTable();
  return {
    prefs: t("prefs.title"),
    seat: t(source.device.shared.value ? "menu.seats" : "menu.seat"),
    game: t("menu.game"),
    end: t("menu.end"),
  };
}

function Entries({ onOpen }: { onOpen: (page: Page) => void }) {
  const { source, room, desk, info, playing } = useTable();
  const titles = useTitles();
  const entry = (page: Page, icon: IconName) => (
    <Button icon={icon} onClick={() => onOpen(page)}>
      {titles[page]}
    </Button>
  );
  const live = room && info.phase === "live";
  const seated = room?.device.seated.value.length;
  const knocking = room?.hosting && info.members?.some((member) => member.knocking);
  return (
    <div class="menu choices">
      {live && !info.placard && <Pause />}
      {room && !room.you.value.onlooker && (
        <Button
          icon="people"
          tone={knocking ? "main" : "plain"}
          onClick={() => desk.show({ kind: "people" })}
        >
          {knocking ? t("menu.knocking") : t(info.placard ? "people.title" : "menu.people")}
        </Button>
      )}
      {seated ? entry("seat", "device") : live && <AskToPlay />}
      {desk.menu.value}
      {source.code && entry("game", "dice")}
      <RulesLink rules={info.rules} class="button plain" />
      {entry("prefs", "settings")}
      {live && (room.hosting || playing !== null) && entry("end", "flag")}
      <WayOut />
    </div>
  );
}

function WayOut() {
  const { room, info } = useTable();
  const [page, text] = info.placard
    ? [`/event/${info.placard.event}`, t("dock.event_page")]
    : room?.screen
      ? [`/room/${room.code}`, t("screens.leave")]
      : ["/", t("ui.home")];
  return (
    <a class="button plain" href={siteUrl(page)}>
      <Icon name="leave" /> {text}
    </a>
  );
}

function Pause() {
  const { source, room, desk, info, playing } = useTable();
  const close = () => desk.show(null);
  if (room?.hosting) {
    const toggle = () => source.send({ type: "pause", on: !info.paused }).then(close);
    return (
      <Button icon={info.paused ? "play" : "pause"} onClick={toggle}>
        {info.paused ? t("menu.resume") : t("menu.pause")}
      </Button>
    );
  }
  if (playing === null) return null;
  const refusal = t(info.paused ? "room.paused" : "room.ask_pause_once");
  return (
    <Button
      icon="pause"
      refusal={source.you.value.may_ask_pause ? null : refusal}
      onClick={() => source.send({ type: "ask_pause" }).then(close)}
    >
      {t("menu.ask_pause")}
    </Button>
  );
}

function AskToPlay() {
  const { source, desk } = useTable();
  if (!source.you.value.may_ask_seat) return null;
  const ask = () => source.send({ type: "ask_seat", on: true }).then(() => desk.show(null));
  return (
    <Button tone="main" icon="play" onClick={ask}>
      {t("door.knock")}
    </Button>
  );
}
