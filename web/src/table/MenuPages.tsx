import { Fingerprint } from "../fair/Fingerprint";
import { useRoom } from "../game/socket";
import { layout } from "../lib/screen";
import { CallTime } from "../room/CallTime";
import { ChangeDevice } from "../room/ChangeDevice";
import { RoomSetting } from "../room/SettingRows";
import { liveSettings } from "../settings/offered";
import { tell } from "../text/phrase";
import { isolated, t } from "../text/t";
import { Button } from "../ui/Button";
import { confirm } from "../ui/Confirm";
import { RecordLink } from "../ui/ExitLinks";
import { Toggle } from "../ui/fields";
import { askToChangePace } from "./days/changePace";
import { showDays } from "./days/sheet";
import { askToFinish } from "./finishSoon";
import type { RoomPage } from "./Menu";
import { endingTurns } from "./prompts";
import { useTable } from "./ui_state";

export default function MenuPages({ page }: { page: RoomPage }) {
  const Page = { seat: SeatPage, game: GamePage, end: EndPage }[page];
  return (
    <div class="stack">
      <Page />
    </div>
  );
}

function SeatPage() {
  const { info } = useRoom();
  const { desk, playing } = useTable();
  return (
    <>
      {playing !== null && <Orders key={playing} seat={playing} />}
      {layout.value === "tall" && (
        <Toggle
          label={t("hand.show")}
          help={t("hand.help")}
          value={desk.hand.value}
          onChange={(on) => desk.showHand(on)}
        />
      )}
      {info.phase === "live" && <ChangeDevice />}
    </>
  );
}

/** On a shared device, whom the controls below are for. */
function Whose({ seat }: { seat: number }) {
  const { room, info } = useRoom();
  if (!room.device.shared.value) return null;
  return (
    <h3 class="eyebrow">
      <bdi>{info.seats[seat].name}</bdi>
    </h3>
  );
}

function Orders({ seat }: { seat: number }) {
  const { room, info } = useRoom();
  const { desk } = useTable();
  const openOrders = () => {
    desk.show(null);
    showDays("orders");
  };
  return (
    <div>
      <Whose seat={seat} />
      {room.you.value.days && (
        <div class="explained">
          <Button icon="timer" onClick={openOrders}>
            {t("days.menu")}
          </Button>
        </div>
      )}
      <Toggle
        label={t("menu.stand_in")}
        help={t("menu.stand_in_help")}
        value={room.pending.value(`stand_in.${seat}`, info.seats[seat].stand_in)}
        onChange={(on) => room.change(`stand_in.${seat}`, on, { type: "stand_in", seat, on })}
      />
      <Toggle label={t("menu.end_turns")} help={t("menu.end_turns_help")} {...endingTurns(room)} />
      {info.rules.rent === "ask" && (
        <Toggle label={t("menu.always_claim")} {...room.standingOrder("always_claim")} />
      )}
    </div>
  );
}

function GamePage() {
  const { source, room, info } = useTable();
  return (
    <>
      {room?.hosting && info.phase === "live" && (
        <div>
          {liveSettings(info.settings ?? {}).map((setting) => (
            <RoomSetting key={setting.key} setting={setting} />
          ))}
        </div>
      )}
      <RecordLink code={source.code} />
      {info.fingerprint && <h3 class="eyebrow">{t("fair.title")}</h3>}
      <Fingerprint fingerprint={info.fingerprint ?? null} />
    </>
  );
}

function EndPage() {
  const { room, info } = useRoom();
  const { desk, playing } = useTable();
  const loses = playing !== null && (!info.unrated || info.loss_counts);
  const abandon = () =>
    confirm(() => ({
      title: t("menu.abandon_title"),
      text: `${t("menu.abandon_text")} ${loses ? t("menu.abandon_loss") : ""}`,
      verb: t("menu.abandon"),
      onYes: () => room.send({ type: "abandon" }).then(() => desk.show(null)),
    }));
  return (
    <>
      {playing !== null && <WaysOut key={playing} seat={playing} />}
      {room.hosting && info.phase === "live" && !info.called && (
        <CallTime onCalled={() => desk.show(null)} />
      )}
      {room.hosting && info.phase === "live" && (
        <div class="explained">
          <Button icon="close" onClick={abandon}>
            {t("menu.abandon")}
          </Button>
          <small class="muted">{t("menu.abandon_text")}</small>
        </div>
      )}
    </>
  );
}

function WaysOut({ seat }: { seat: number }) {
  const { room, info } = useRoom();
  const table = useTable();
  const { desk } = table;
  // The device may pass to another player while the question is open.
  const by = room.you.value.member;
  const name = isolated(info.seats[seat].name);
  const shared = room.device.shared.value;
  const resign = () =>
    confirm(() => ({
      title: shared ? t("menu.resign_named", { name }) : t("menu.resign_title"),
      text: t("menu.resign_text"),
      verb: t("menu.resign"),
      onYes: () => room.send({ type: "give_up", by }).then(() => desk.show(null)),
    }));
  return (
    <>
      <Whose seat={seat} />
      {info.settings.pace !== "days" && !info.placard && (
        <div class="explained">
          <Button icon="pause" onClick={() => askToChangePace(table, by)}>
            {t("days.change.days")}
          </Button>
          <small class="muted">{t("help.pace")}</small>
        </div>
      )}
      <div class="explained">
        <Button
          icon="timer"
          refusal={tell(room.you.value.finish_refusal)}
          onClick={() => askToFinish(room, by, "propose", () => desk.show(null))}
        >
          {t("finish.menu")}
        </Button>
        <small class="muted">{t("menu.finish_help")}</small>
      </div>
      <div class="explained">
        <Button
          icon="flag"
          refusal={info.seats[seat].resigning ? t("menu.resigning") : null}
          onClick={resign}
        >
          {t("menu.resign")}
        </Button>
        <small class="muted">{t("menu.resign_text")}</small>
      </div>
    </>
  );
}
