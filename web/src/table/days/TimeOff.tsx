import { useRoom } from "../../game/socket";
import { useCountdown } from "../../lib/time";
import type { YourDays } from "../../protocol/messages";
import { t } from "../../text/t";
import { Button } from "../../ui/Button";
import { Setting } from "../../ui/fields";
import { lazyPart } from "../../ui/lazy";
import { useTable } from "../ui_state";
import { askToChangePace } from "./changePace";
import { durationText } from "./duration";
import { showDays } from "./sheet";

export const NoticeSettings = lazyPart(() => import("../../notices/NoticeSettings"));

const HOLIDAYS = [1, 3, 7];

/** The time to answer, holidays, the ways to hand over or to play live, and notices. */
export function TimeOff({ days, seat }: { days: YourDays; seat: number }) {
  const table = useTable();
  const { room, info } = useRoom();
  const watch = () => room.send({ type: "look", on: false }).then(() => showDays(null));
  const count = info.settings.answer_days;
  const { days: shared, heard = 0 } = room.game.value ?? {};
  const wait = shared?.awaited.find((it) => it.seat === seat);
  return (
    <>
      <p class="muted">
        {t("days.answer_help", { count })} {wait && <TimeLeft until={heard + wait.left_ms} />}
      </p>
      <Holiday left={days.holiday_days} ms={shared?.holidays_ms[seat] ?? 0} />
      <div class="row wrap">
        <Button class="grow" onClick={watch}>
          {t("days.watch")}
        </Button>
        <Button class="grow" onClick={() => askToChangePace(table, room.you.value.member)}>
          {t("days.change.live")}
        </Button>
      </div>
      <NoticeSettings />
    </>
  );
}

function TimeLeft({ until }: { until: number }) {
  return <b>{t("days.your_time", { time: durationText(useCountdown(until, true)) })}</b>;
}

function Holiday({ left, ms }: { left: number; ms: number }) {
  const { room } = useRoom();
  const take = (days: number) => () => room.send({ type: "take_holiday", days });
  const lengths = [...new Set(HOLIDAYS.map((days) => Math.min(days, left)))].filter(Boolean);
  const help = ms
    ? t("days.on_holiday", { time: durationText(ms) })
    : t("days.holiday_help", { count: left });
  return (
    <Setting name={t("days.holiday")} help={help}>
      <div class="row wrap">
        {ms > 0 ? (
          <Button small onClick={take(0)}>
            {t("days.end_holiday")}
          </Button>
        ) : (
          lengths.map((count) => (
            <Button key={count} small onClick={take(count)}>
              {t("choice.days", { count })}
            </Button>
          ))
        )}
      </div>
    </Setting>
  );
}
