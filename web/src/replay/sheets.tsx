import { useState } from "preact/hooks";
import { enter, linkTo, requestId, showError } from "../api/http";
import { pathAfter } from "../game/positionLink";
import type { TableInfo } from "../game/source";
import { navigate } from "../lib/router";
import { money } from "../text/money";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { CopyField } from "../ui/CopyField";
import { ExitLinks } from "../ui/ExitLinks";
import { Name } from "../ui/Name";
import { Preferences } from "../ui/Preferences";
import type { ReviewedGame } from "./reviewedGame";

export function PlayFromHere({ game }: { game: ReviewedGame }) {
  const { code, frames, replay, turn } = game;
  const [chosen, setChosen] = useState<number | null>(null);
  const [request] = useState(requestId);
  const takeOver = (seat: number) => {
    if (chosen !== null) return;
    setChosen(seat);
    enter(`/api/rooms/${code}/play`, { turn, seat, request }).catch((error) => {
      setChosen(null);
      showError(error);
    });
  };
  const analyse = () => {
    const views = frames.slice(0, game.step + 1).map(({ view }) => view);
    navigate(pathAfter(views, { ...(game.info.value as TableInfo), board: replay.board }));
  };
  const opening = frames.find(({ view }) => view.turns === turn) ?? frames[0];
  return (
    <div class="stack">
      <p>{t("replay.take_over", { turn })}</p>
      {opening.view.players.map(
        ({ out, assets }, seat) =>
          !out && (
            <Button key={replay.players[seat].token} class="spaced" onClick={() => takeOver(seat)}>
              <Name player={replay.players[seat]} />
              <small class="muted">
                {seat === chosen
                  ? t("replay.setting_up")
                  : t("player.assets_of", { amount: money(assets) })}
              </small>
            </Button>
          ),
      )}
      <Button icon="zoom" onClick={analyse}>
        {t("analysis.open")}
      </Button>
    </div>
  );
}

export function Share({ game: { code, step, last } }: { game: ReviewedGame }) {
  const here = step === last ? "" : `#${step}`;
  return (
    <div class="stack">
      <CopyField label={t("replay.link")} text={linkTo(`/replay/${code}${here}`)} />
      <div class="shortcuts">
        <ExitLinks code={code} />
      </div>
      <Preferences />
    </div>
  );
}
