import { effect, untracked, useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { ask } from "../api/http";
import { Dice } from "../board/Dice";
import { Verify } from "../fair/LazyVerify";
import { spellCode } from "../lib/codes";
import { navigate, useHashChange } from "../lib/router";
import { layout, useTitle } from "../lib/screen";
import { SPACES } from "../protocol/facts";
import type { Replay, View } from "../protocol/messages";
import { accompany } from "../table/beatEffects";
import { Players } from "../table/Players";
import { Sheets } from "../table/Sheets";
import { Bank } from "../table/Stage";
import { TableBoard } from "../table/Table";
import { Tool } from "../table/Tools";
import { Desk, DeskContext } from "../table/ui_state";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { HomeLink } from "../ui/Logo";
import { MessagePage } from "../ui/MessagePage";
import { Sheet } from "../ui/Sheet";
import { Chart, pointAt } from "./Chart";
import { Controls } from "./Controls";
import { NoReview } from "./NoReview";
import { Recent } from "./Recent";
import { Report } from "./Report";
import { keepPlace, keptPlace, takeLinkedStep } from "./readingPosition";
import { ReviewedGame } from "./reviewedGame";
import { PlayFromHere, Share } from "./sheets";
import "./replay.css";

/** Enough for the caption's few lines, though some steps have none. */
const CAPTION_STEPS = 20;

type Open = "review" | "play" | "verify" | "share";

export default function ReplayPage({ code }: { code: string }) {
  const [loaded, setLoaded] = useState<Replay | Error | null>(null);
  useTitle(t("replay.title", { code: spellCode(code) }));
  useEffect(() => {
    if (loaded) return;
    ask<Replay>("GET", `/api/rooms/${encodeURIComponent(code)}/replay`).then(setLoaded, setLoaded);
  }, [loaded]);
  if (loaded instanceof Error) {
    return (
      <MessagePage title={t("replay.none")} text={loaded.message}>
        <Button onClick={() => setLoaded(null)}>{t("door.try_again")}</Button>
      </MessagePage>
    );
  }
  return loaded ? <Screen code={code} replay={loaded} /> : <MessagePage />;
}

/** The game at the place that the link names, or else where the reader left it. */
function useReviewedGame(code: string, replay: Replay): ReviewedGame {
  const [game] = useState(() => {
    const made = new ReviewedGame(code, replay);
    const kept = keptPlace(code);
    const step = takeLinkedStep() ?? kept?.step;
    made.seek(step ?? made.last);
    made.openedAfresh = step === undefined;
    made.tab.value = kept?.tab;
    return made;
  });
  useLayoutEffect(() => {
    game.askForReview();
    game.findOwnSeat();
    const stopKeeping = effect(() => keepPlace(code, { step: game.step, tab: game.tab.value }));
    game.onShown.add((beat) => game.speed.value === 1 && accompany(beat, null));
    return () => {
      stopKeeping();
      game.close();
    };
  }, []);
  useHashChange(() => game.seek(takeLinkedStep() ?? game.step));
  return game;
}

function Screen({ code, replay }: { code: string; replay: Replay }) {
  const game = useReviewedGame(code, replay);
  const [desk] = useState(() => new Desk(game));
  useSignalEffect(() => {
    if (desk.sheet.value) untracked(() => game.pause());
  });
  const [open, setOpen] = useState<Open | null>(null);
  const [heated, setHeated] = useState(false);
  const { playback } = game;
  const { rules } = replay;
  const view = playback.view.value as View;
  const told = game.review;
  const review = typeof told === "string" ? null : told;
  const chances = review && pointAt(review, game.step).chances;
  const wide = layout.value === "wide";
  const ready = review !== undefined && review !== null && game.ownSeat.value !== null;
  useEffect(() => {
    // A wide screen has the review beside the board.
    if (ready && game.openedAfresh && !wide && review?.players[0].swing) setOpen(open ?? "review");
  }, [ready]);
  const show = (sheet: Open | null) => () => {
    game.pause();
    setOpen(sheet);
  };
  const landings = review?.players.reduce(
    (all, { landings }) => all.map((times, space) => times + landings[space]),
    SPACES.map(() => 0),
  );

  const results = (
    <Tool icon="trophy" text={t("results.title")} onClick={() => navigate(`/room/${code}`)} />
  );
  const controls = (
    <Controls game={game}>
      {!wide && results}
      {!wide && <Tool icon="chart" text={t("dock.review")} onClick={show("review")} />}
      <Tool
        icon="heat"
        text={t("replay.landings")}
        pressed={heated}
        refusal={review ? null : String(told)}
        onClick={() => setHeated(!heated)}
      />
      <Tool
        icon="dice"
        text={wide ? t("replay.play_from") : t("replay.play_on")}
        onClick={show("play")}
      />
      <Tool icon="shield" text={t("fair.verify")} onClick={show("verify")} />
      <Tool icon="link" text={t("replay.share")} onClick={show("share")} />
    </Controls>
  );
  const [title, body] = open ? sheetOf(open, game, show(null)) : [];
  return (
    <DeskContext.Provider value={desk}>
      <main class={`table replay ${layout.value}`}>
        <h1 class="unseen">{t("replay.heading", { code: spellCode(code) })}</h1>
        <TableBoard landings={heated ? landings : undefined}>
          <div class="scene">
            {heated ? (
              <p class="bank">{t("replay.landings_help")}</p>
            ) : (
              <Bank view={view} rules={rules} />
            )}
            {review ? <Chart game={game} review={review} /> : <NoReview game={game} />}
            <div class="caption">
              <Dice dice={view.dice} beat={playback.beat.value} />
              <Recent lines={game.lines(CAPTION_STEPS)} spoken={!game.playing.value} />
            </div>
            {wide && controls}
          </div>
        </TableBoard>
        {wide ? (
          <div class="aside">
            <div class="row">
              <HomeLink />
              {results}
            </div>
            <Players chances={chances} />
            <div class="panel talk">
              <Report game={game} />
            </div>
          </div>
        ) : (
          <>
            <Players chances={chances} />
            {controls}
          </>
        )}
        {open && (
          <Sheet title={title} onClose={show(null)}>
            {body}
          </Sheet>
        )}
        <Sheets />
        <div class="sky" aria-hidden="true" />
      </main>
    </DeskContext.Provider>
  );
}

function sheetOf(open: Open, game: ReviewedGame, close: () => void): ComponentChildren[] {
  return {
    review: [t("dock.review"), <Report key="" game={game} onJump={close} />],
    play: [t("replay.play_from"), <PlayFromHere key="" game={game} />],
    verify: [t("fair.verify"), <Verify key="" code={game.code} />],
    share: [t("replay.share"), <Share key="" game={game} />],
  }[open];
}
