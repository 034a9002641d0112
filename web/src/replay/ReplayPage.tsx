import { effect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { ask } from "../api/http";
import { Board } from "../board/Board";
import { Dice } from "../board/Dice";
import { SpaceDetails } from "../board/SpaceDetails";
import { Verify } from "../fair/LazyVerify";
import { spellCode } from "../lib/codes";
import { navigate, useHashChange } from "../lib/router";
import { layout, useTitle } from "../lib/screen";
import { SPACES } from "../protocol/facts";
import type { Replay, View } from "../protocol/messages";
import { PlayerDetails } from "../table/PlayerDetails";
import { PlayerPanel } from "../table/Players";
import { Bank } from "../table/Stage";
import { Recent } from "../table/Throw";
import { Tool } from "../table/Tools";
import { board, spaceName } from "../text/board";
import { percent } from "../text/money";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { HomeLink } from "../ui/Logo";
import { Message } from "../ui/Message";
import { Name } from "../ui/Name";
import { Sheet } from "../ui/Sheet";
import { Chart, pointAt } from "./Chart";
import { Controls } from "./Controls";
import { NoReview } from "./NoReview";
import { keepPlace, keptPlace, takeLinkedStep } from "./place";
import { Projector } from "./projector";
import { Report } from "./Report";
import { PlayFromHere, Share } from "./sheets";
import "./replay.css";

/** Enough for the caption's few lines, though some steps have none. */
const CAPTION_STEPS = 20;

type Open = "review" | "play" | "verify" | "share" | { space: number } | { seat: number };

export default function ReplayPage({ code }: { code: string }) {
  const [loaded, setLoaded] = useState<Replay | Error | null>(null);
  useTitle(t("replay.title", { code: spellCode(code) }));
  useEffect(() => {
    if (loaded) return;
    ask<Replay>("GET", `/api/rooms/${encodeURIComponent(code)}/replay`).then(setLoaded, setLoaded);
  }, [loaded]);
  if (loaded instanceof Error) {
    return (
      <Message title={t("replay.none")} text={loaded.message}>
        <Button onClick={() => setLoaded(null)}>{t("door.try_again")}</Button>
      </Message>
    );
  }
  return loaded ? <Screen code={code} replay={loaded} /> : <Message />;
}

/** A projector at the place that the link names, or else where the reader left it. */
function useProjector(code: string, replay: Replay): Projector {
  const [projector] = useState(() => {
    board.value = replay.board;
    const made = new Projector(code, replay);
    const kept = keptPlace(code);
    const step = takeLinkedStep() ?? kept?.step;
    made.seek(step ?? made.last);
    made.arrived = step === undefined;
    made.tab.value = kept?.tab;
    return made;
  });
  useLayoutEffect(() => {
    projector.askForReview();
    projector.findOwnSeat();
    const { step, tab } = projector;
    const stopKeeping = effect(() => keepPlace(code, { step: step.value, tab: tab.value }));
    return () => {
      stopKeeping();
      projector.pause();
    };
  }, []);
  useHashChange(() => projector.seek(takeLinkedStep() ?? projector.step.value));
  return projector;
}

function Screen({ code, replay }: { code: string; replay: Replay }) {
  const projector = useProjector(code, replay);
  const [open, setOpen] = useState<Open | null>(null);
  const [heated, setHeated] = useState(false);
  const { playback } = projector;
  const { players, rules } = replay;
  const view = playback.view.value as View;
  const told = projector.review;
  const review = typeof told === "string" ? null : told;
  const chances = review && pointAt(review, projector.step.value).chances;
  const wide = layout.value === "wide";
  const ready = review !== undefined && review !== null && projector.ownSeat.value !== null;
  useEffect(() => {
    // A wide screen has the review beside the board.
    if (ready && projector.arrived && !wide && review?.players[0].swing) setOpen(open ?? "review");
  }, [ready]);
  const show = (sheet: Open | null) => () => {
    projector.pause();
    setOpen(sheet);
  };
  const landings = review?.players.reduce(
    (all, { landings }) => all.map((times, space) => times + landings[space]),
    SPACES.map(() => 0),
  );

  const panels = (
    <ul class="players" data-count={players.length} aria-label={t("table.players")}>
      {players.map((player, seat) => (
        <li key={player.token}>
          <PlayerPanel
            player={player}
            seat={seat}
            view={view}
            deciding={view.winner === null ? view.turn === seat : view.winner === seat}
            marks={
              chances &&
              !view.players[seat].out && <span class="tag">{percent(chances[seat])}</span>
            }
            onClick={show({ seat })}
          />
        </li>
      ))}
    </ul>
  );
  const results = (
    <Tool icon="trophy" text={t("results.title")} onClick={() => navigate(`/room/${code}`)} />
  );
  const controls = (
    <Controls projector={projector}>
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
  const [title, body] = open ? sheetOf(open, projector, view, show(null)) : [];
  return (
    <main class={`table replay ${layout.value}`}>
      <h1 class="unseen">{t("replay.heading", { code: spellCode(code) })}</h1>
      <Board
        view={view}
        players={players}
        rules={rules}
        beat={playback.beat.value}
        landings={heated ? landings : undefined}
        onPick={(space) => show({ space })()}
      >
        <div class="scene">
          {heated ? (
            <p class="bank">{t("replay.landings_help")}</p>
          ) : (
            <Bank view={view} rules={rules} />
          )}
          {review ? (
            <Chart projector={projector} review={review} />
          ) : (
            <NoReview projector={projector} />
          )}
          <div class="caption">
            <Dice dice={view.dice} beat={playback.beat.value} />
            <Recent lines={projector.lines(CAPTION_STEPS)} spoken={!projector.playing.value} />
          </div>
          {wide && controls}
        </div>
      </Board>
      {wide ? (
        <div class="aside">
          <div class="row">
            <HomeLink />
            {results}
          </div>
          {panels}
          <div class="panel talk">
            <Report projector={projector} />
          </div>
        </div>
      ) : (
        <>
          {panels}
          {controls}
        </>
      )}
      {open && (
        <Sheet title={title} onClose={show(null)}>
          {body}
        </Sheet>
      )}
      <div class="sky" aria-hidden="true" />
    </main>
  );
}

function sheetOf(
  open: Open,
  projector: Projector,
  view: View,
  close: () => void,
): ComponentChildren[] {
  const { players, rules } = projector.replay;
  if (typeof open === "string") {
    return {
      review: [t("dock.review"), <Report key="" projector={projector} onJump={close} />],
      play: [t("replay.play_from"), <PlayFromHere key="" projector={projector} />],
      verify: [t("fair.verify"), <Verify key="" code={projector.code} />],
      share: [t("replay.share"), <Share key="" projector={projector} />],
    }[open];
  }
  if ("seat" in open) {
    return [
      <Name key="" player={players[open.seat]} />,
      <PlayerDetails key="" view={view} seat={open.seat} />,
    ];
  }
  return [
    spaceName(open.space),
    <SpaceDetails key="" index={open.space} view={view} players={players} rules={rules} />,
  ];
}
