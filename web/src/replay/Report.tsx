import { useState } from "preact/hooks";
import { DeedName } from "../board/DeedCard";
import type { PlayerReport, Review, TurningPoint } from "../protocol/messages";
import { Turns } from "../table/log/LogView";
import { money, percent } from "../text/money";
import { Told } from "../text/phrase";
import { t } from "../text/t";
import { Feed } from "../ui/Feed";
import { Figures } from "../ui/Figures";
import { Icon } from "../ui/Icon";
import { Name, type Player } from "../ui/Name";
import { Scroller } from "../ui/Scroller";
import { Tabs } from "../ui/Tabs";
import type { Projector } from "./projector";

const TABS = ["story", "players", "deeds", "dice", "log"] as const;
/** How many of the 36 throws make each total from 2 to 12. */
const WAYS = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1];

/** The review in words and tables. `onJump` follows a jump of the board. */
export function Report({ projector, onJump }: { projector: Projector; onJump?: () => void }) {
  const [tab, setTab] = useState<(typeof TABS)[number]>("story");
  const review = projector.review;
  const { players } = projector.replay;
  const jump = (step: number) => {
    projector.seek(step);
    onJump?.();
  };
  return (
    <div class="report">
      <Tabs tabs={TABS.map((each) => [each, t(`review.tab.${each}`)])} open={tab} onOpen={setTab} />
      {tab === "log" && (
        <Feed label={t("log.label")}>
          <Turns lines={projector.lines} />
        </Feed>
      )}
      {tab !== "log" && (
        <Scroller key={tab} class="stack" label={t(`review.tab.${tab}`)}>
          {typeof review === "string" && <p class="muted">{review}</p>}
          {typeof review !== "string" && (
            <>
              {tab === "story" && <TurningPoints review={review} players={players} onJump={jump} />}
              {tab === "players" && <PlayerReports review={review} players={players} />}
              {tab === "deeds" && <DeedReports review={review} />}
              {tab === "dice" && <DiceReports review={review} players={players} />}
            </>
          )}
        </Scroller>
      )}
    </div>
  );
}

interface Part {
  review: Review;
  players: Player[];
}

function TurningPoints({ review, players, onJump }: Part & { onJump: (step: number) => void }) {
  const none = review.points[0].chances === null ? t("review.no_model") : t("review.no_moments");
  return (
    <>
      <h2 class="eyebrow">{t("review.moments")}</h2>
      {review.turning_points.length > 0 && <small class="muted">{t("review.source")}</small>}
      {review.turning_points.length === 0 && <p class="muted">{none}</p>}
      {review.turning_points.map((point) => (
        <button key={point.step} type="button" class="landmark" onClick={() => onJump(point.step)}>
          <Moment point={point} players={players} />
        </button>
      ))}
    </>
  );
}

function Moment({ point, players }: { point: TurningPoint; players: Player[] }) {
  const { kind, turn, seat, before, after, phrases, advice } = point;
  return (
    <>
      <span class="row">
        <span class="tag">
          <Icon name={kind === "luck" ? "dice" : "trade"} /> {t(`review.kind.${kind}`)}
        </span>
        <small class="muted">{t("log.turn", { turn })}</small>
      </span>
      <span>
        {phrases.map((phrase, at) => (
          <span key={at}>
            <Told phrase={phrase} players={players} />{" "}
          </span>
        ))}
      </span>
      <span class="row">
        <Name player={players[seat]} />
        <b class={after > before ? "gain" : "loss"}>
          {t("review.swing", { before: percent(before), after: percent(after) })}
        </b>
      </span>
      {advice && (
        <small class="muted">
          <Icon name="bulb" /> <Told phrase={advice.phrase} players={players} />{" "}
          {advice.why && (
            <q>
              <Told phrase={advice.why_phrase} players={players} />
            </q>
          )}
        </small>
      )}
    </>
  );
}

function PlayerReports({ review, players }: Part) {
  const points = (swing: number) => {
    const whole = Math.round(swing * 100);
    return `${whole > 0 ? "+" : whole < 0 ? "−" : ""}${Math.abs(whole)}`;
  };
  return (
    <>
      {review.players[0].swing && <small class="muted">{t("review.units")}</small>}
      {review.players.map(({ swing, rent_paid, rent_received }, seat) => (
        <div key={players[seat].token} class="stack player-report">
          <Name player={players[seat]} />
          {swing && (
            <Figures
              figures={[
                [t("review.luck"), points(swing.luck)],
                [t("review.own_choices"), points(swing.own_choices)],
                [t("review.others_choices"), points(swing.rivals_choices)],
              ]}
            />
          )}
          <Figures
            figures={[
              [t("review.rent_received"), money(rent_received)],
              [t("review.rent_paid"), money(rent_paid)],
            ]}
          />
        </div>
      ))}
    </>
  );
}

function DeedReports({ review }: { review: Review }) {
  const deeds = review.deeds.filter(({ spent, rent }) => spent || rent);
  deeds.sort((a, b) => b.rent - a.rent);
  return (
    <table class="returns">
      <thead>
        <tr>
          {[t("deed.title"), t("review.spent"), t("deed.rent"), t("review.return")].map(
            (column) => (
              <th key={column} scope="col" class="eyebrow">
                {column}
              </th>
            ),
          )}
        </tr>
      </thead>
      <tbody>
        {deeds.map(({ space, spent, rent }) => (
          <tr key={space}>
            <th scope="row">
              <DeedName index={space} />
            </th>
            <td>{money(spent)}</td>
            <td>{money(rent)}</td>
            <td class={rent > spent ? "gain" : ""}>{spent > 0 ? percent(rent / spent) : "–"}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function DiceReports({ review, players }: Part) {
  return (
    <>
      <small class="muted">{t("review.dice_help")}</small>
      {review.players.map((report, seat) => (
        <Spread key={players[seat].token} report={report} player={players[seat]} />
      ))}
    </>
  );
}

function Spread({ report: { throws, doubles }, player }: { report: PlayerReport; player: Player }) {
  const all = throws.reduce((sum, times) => sum + times, 0);
  const expected = WAYS.map((ways) => (all * ways) / 36);
  const tallest = Math.max(1, ...throws, ...expected);
  return (
    <div data-token={player.token}>
      <Name player={player} />
      <div
        class="spread"
        role="img"
        aria-label={throws
          .map((times, at) =>
            t("review.total_thrown", {
              total: at + 2,
              count: times,
              expected: Math.round(expected[at]),
            }),
          )
          .join("; ")}
      >
        {throws.map((times, at) => (
          <div key={at} style={{ "--got": times / tallest, "--due": expected[at] / tallest }}>
            <span />
            <small>{at + 2}</small>
          </div>
        ))}
      </div>
      <small class="muted">
        {t("review.throws", { count: all, doubles, usual: Math.round(all / 6) })}
      </small>
    </div>
  );
}
