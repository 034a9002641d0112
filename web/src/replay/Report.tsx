import { useState } from "preact/hooks";
import { DeedName } from "../board/DeedCard";
import { WAYS_WHEN_FREE } from "../protocol/facts";
import type { PlayerReport, Review } from "../protocol/messages";
import { Turns } from "../table/log/LogView";
import { money, percent, points } from "../text/money";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Feed } from "../ui/Feed";
import { Figures } from "../ui/Figures";
import { Name, type Player } from "../ui/Name";
import { NumberTable } from "../ui/NumberTable";
import { Scroller } from "../ui/Scroller";
import { Tabs } from "../ui/Tabs";
import { Coach } from "./Coach";
import { NoReview } from "./NoReview";
import type { ReviewedGame } from "./reviewedGame";
import { Story } from "./Story";

const TABS = ["coach", "story", "players", "deeds", "dice", "log"] as const;
/** Some 400 turns. The log of a longer game is drawn in parts, to keep winding quick. */
const LOG_STEPS = 2000;
/** How many of the 36 throws make each total from 2 to 12. */
const WAYS = WAYS_WHEN_FREE[0].slice(1);

/** The review in words and tables. `onJump` follows a jump of the board. */
export function Report({ game, onJump }: { game: ReviewedGame; onJump?: () => void }) {
  const tab = TABS.find((each) => each === game.tab.value) ?? firstTab(game);
  const setTab = (opened: string) => {
    game.tab.value = opened;
  };
  const review = game.review;
  const { players } = game.replay;
  const jump = (step: number) => {
    game.seek(step);
    onJump?.();
  };
  return (
    <div class="report">
      <Tabs tabs={TABS.map((each) => [each, t(`review.tab.${each}`)])} open={tab} onOpen={setTab} />
      {tab === "log" && <Log game={game} />}
      {tab !== "log" && (
        <Scroller key={tab} class="stack" label={t(`review.tab.${tab}`)}>
          {typeof review === "string" && <NoReview game={game} />}
          {typeof review !== "string" && (
            <>
              {tab === "coach" && <Coach game={game} review={review} onJump={jump} />}
              {tab === "story" && <Story game={game} review={review} onJump={jump} />}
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

function firstTab({ review, ownSeat }: ReviewedGame): "coach" | "story" {
  const coached = typeof review === "string" || review.players[0].swing;
  return ownSeat.value !== null && coached ? "coach" : "story";
}

function Log({ game }: { game: ReviewedGame }) {
  const [steps, setSteps] = useState(LOG_STEPS);
  return (
    <Feed label={t("log.label")}>
      {steps < game.step && (
        <Button small repeats tone="quiet" onClick={() => setSteps(steps + LOG_STEPS)}>
          {t("log.earlier")}
        </Button>
      )}
      <Turns lines={game.lines(steps)} />
    </Feed>
  );
}

interface Part {
  review: Review;
  players: Player[];
}

function PlayerReports({ review, players }: Part) {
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
    <NumberTable columns={[t("deed.title"), t("review.spent"), t("deed.rent"), t("review.return")]}>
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
    </NumberTable>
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
