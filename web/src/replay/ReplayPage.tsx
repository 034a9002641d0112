import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask } from "../api/http";
import { Board } from "../board/Board";
import { Dice } from "../board/Dice";
import { SpaceDetails } from "../board/SpaceDetails";
import { Verify } from "../fair/LazyVerify";
import { spellCode } from "../lib/codes";
import { useHashChange } from "../lib/router";
import { layout, useTitle } from "../lib/screen";
import { SPACES } from "../protocol/facts";
import type { Replay, Review, View } from "../protocol/messages";
import { PlayerDetails } from "../table/PlayerDetails";
import { PlayerPanel } from "../table/Players";
import { Bank } from "../table/Stage";
import { Recent } from "../table/Throw";
import { Tool } from "../table/Tools";
import { board, spaceName } from "../text/board";
import { percent } from "../text/money";
import { t } from "../text/t";
import { HomeLink } from "../ui/Logo";
import { Message } from "../ui/Message";
import { Name } from "../ui/Name";
import { Sheet } from "../ui/Sheet";
import { Chart, pointAt } from "./Chart";
import { Controls } from "./Controls";
import { Projector } from "./projector";
import { Report } from "./Report";
import { PlayFromHere, Share } from "./sheets";
import "./replay.css";

type Open = "review" | "play" | "verify" | "share" | { space: number } | { seat: number };

export default function ReplayPage({ code }: { code: string }) {
  const [loaded, setLoaded] = useState<Projector | Error | null>(null);
  useTitle(t("replay.title", { code: spellCode(code) }));
  useEffect(() => {
    const room = `/api/rooms/${encodeURIComponent(code)}`;
    let projector: Projector | undefined;
    ask<Replay>("GET", `${room}/replay`).then(async (replay) => {
      board.value = replay.board;
      projector = new Projector(code, replay);
      followLink(projector);
      setLoaded(projector);
      const review = ask<Review>("GET", `${room}/review`);
      projector.answer.value = await review.catch((error: Error) => error.message);
    }, setLoaded);
    return () => projector?.pause();
  }, [code]);
  useHashChange(() => loaded instanceof Projector && followLink(loaded));
  if (loaded instanceof Error) return <Message title={t("replay.none")} text={loaded.message} />;
  return loaded ? <Screen projector={loaded} /> : <Message />;
}

function followLink(projector: Projector): void {
  projector.seek(Number(/^#(\d+)/.exec(location.hash)?.[1] ?? projector.last));
}

function Screen({ projector }: { projector: Projector }) {
  const [open, setOpen] = useState<Open | null>(null);
  const [heated, setHeated] = useState(false);
  const { playback, replay } = projector;
  const { players, rules } = replay;
  const view = playback.view.value as View;
  const told = projector.review;
  const review = typeof told === "string" ? null : told;
  const chances = review && pointAt(review, projector.step.value).chances;
  const wide = layout.value === "wide";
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
  const controls = (
    <Controls projector={projector}>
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
      <h1 class="unseen">{t("replay.heading", { code: spellCode(projector.code) })}</h1>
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
          {review ? <Chart projector={projector} review={review} /> : <p>{String(told)}</p>}
          <div class="caption">
            <Dice dice={view.dice} beat={playback.beat.value} />
            <Recent lines={projector.lines} spoken={!projector.playing.value} />
          </div>
          {wide && controls}
        </div>
      </Board>
      {wide ? (
        <div class="aside">
          <div class="row">
            <HomeLink />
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
