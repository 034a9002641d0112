import { linkTo, me } from "../api/http";
import { useRoom } from "../game/socket";
import { siteUrl } from "../lib/basePathAndBuild";
import { spellCode } from "../lib/codes";
import { tvSized } from "../lib/screen";
import type { ScreenView } from "../protocol/messages";
import { t, tx } from "../text/t";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";

export const screenName = ({ number }: ScreenView) => t("screens.name", { number: String(number) });

/** How to put the game on a TV, and for the host, the TVs that have connected. */
export function TvScreens() {
  const { room, info } = useRoom();
  const address = <code>{linkTo("/tv").replace(/^https?:\/\//, "")}</code>;
  return (
    <div class="stack screens">
      <p>
        {me.value?.origin === null
          ? t("screens.not_yet")
          : tx("screens.help", { address, code: <code>{spellCode(info.code)}</code> })}
      </p>
      {room.first.screens?.map((screen) => (
        <div key={screen.number} class="row wrap">
          <b class="grow">
            <Icon name="tv" /> {screenName(screen)}
          </b>
          {!screen.present && <span class="tag">{t("tag.away")}</span>}
          <ScreenButtons screen={screen} />
        </div>
      ))}
      {!room.screen && tvSized.value && (
        <a class="button plain" href={siteUrl(`/tv/${info.code}`)}>
          <Icon name="tv" /> {t("screens.use_this")}
        </a>
      )}
    </div>
  );
}

export function ScreenButtons({ screen: { number, admitted } }: { screen: ScreenView }) {
  const { room } = useRoom();
  const set = (on: boolean) => () => room.send({ type: "set_screen", number, on });
  return (
    <>
      {!admitted && (
        <Button small tone="main" onClick={set(true)}>
          {t("screens.let_in")}
        </Button>
      )}
      <Button small onClick={set(false)}>
        {t(admitted ? "people.remove" : "screens.refuse")}
      </Button>
    </>
  );
}
