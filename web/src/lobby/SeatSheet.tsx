import { Face } from "../board/Face";
import { useRoom } from "../game/socket";
import { TOKENS } from "../protocol/facts";
import type { BotSpec, SeatView } from "../protocol/messages";
import { AllowHints } from "../room/AllowHints";
import { Members, MyName } from "../room/People";
import { LEVELS, PERSONALITIES } from "../settings/offered";
import { isolated, t } from "../text/t";
import { Button } from "../ui/Button";
import { type Choices, Select } from "../ui/fields";
import { Chip } from "../ui/Icon";
import { Name, ratingText } from "../ui/Name";
import { Sheet } from "../ui/Sheet";

const NEW_BOT: BotSpec = { level: "normal", personality: "balanced", speed: "normal" };
const SPEEDS = ["fast", "normal", "slow"] as const;

/** All that can be done with one seat of the lobby. */
export function SeatSheet({ at, onClose }: { at: number; onClose: () => void }) {
  const { room, info } = useRoom();
  const seat = info.seats[at];
  const bot = room.pending.value(`bot.${at}`, seat.bot);
  const empty = seat.member === null && !seat.bot;
  const full = info.seats.every((each) => each.member !== null || each.bot);
  const players = room.device.players.value;
  const sharing = players.length > 1;
  // On a shared device, a free seat goes to a player who has none.
  const sitter = players.find((player) => player.seat === null) ?? (sharing ? null : players[0]);
  const givesWay = seat.bot && full && sitter?.seat === null;
  const open = info.drafting === null;
  const own = players.find(({ member }) => member === seat.member)?.member;
  const setBot = (to: BotSpec) =>
    room.change(`bot.${at}`, to, { type: "set_bot", seat: at, bot: to });
  const closing = (request: Parameters<typeof room.send>[0]) => () => {
    onClose();
    return room.send(request);
  };
  return (
    <Sheet
      title={empty ? t("lobby.seat", { seat: at + 1 }) : <Name player={seat} />}
      onClose={onClose}
    >
      <div class="stack seat-sheet">
        {empty && <p class="muted">{t(open ? "lobby.empty_help" : "room.drafting")}</p>}
        {seat.bot && bot && (
          <>
            <Face personality={bot.personality} />
            <BotChoices bot={bot} name={seat.name} onChange={setBot} />
          </>
        )}
        {own && (
          <>
            <MyName member={own} />
            <TokenPicker seat={seat} />
          </>
        )}
        {seat.member !== null && !own && <Members only={({ id }) => id === seat.member} />}
        <AllowHints seat={at} />
        {seat.rating && (
          <small class="muted">{t("seat.rating", { rating: ratingText(seat.rating) })}</small>
        )}
        {empty && open && room.hosting && (
          <Button
            tone="main"
            icon="bot"
            onClick={closing({ type: "set_bot", seat: at, bot: NEW_BOT })}
          >
            {t("lobby.add_bot")}
          </Button>
        )}
        {(empty || givesWay) && open && sitter && (
          <Button onClick={closing({ type: "sit", seat: at, by: sitter.member })}>
            {t("lobby.sit")}
          </Button>
        )}
        {own && sharing && (
          <Button onClick={closing({ type: "remove", member: own })}>
            {t("people.remove_named", { name: isolated(seat.name) })}
          </Button>
        )}
        {own && open && !sharing && (
          <Button onClick={closing({ type: "sit", seat: null })}>{t("lobby.stand")}</Button>
        )}
        {seat.bot && room.hosting && (
          <Button onClick={closing({ type: "set_bot", seat: at, bot: null })}>
            {t("lobby.remove_bot")}
          </Button>
        )}
        {!empty && (
          <Button tone="main" onClick={onClose}>
            {t("lobby.done")}
          </Button>
        )}
      </div>
    </Sheet>
  );
}

function TokenPicker({ seat }: { seat: SeatView }) {
  const { room, info } = useRoom();
  return (
    <fieldset
      class="token-picker"
      aria-label={
        room.device.shared.value
          ? t("lobby.token_of", { name: isolated(seat.name) })
          : t("lobby.token")
      }
    >
      {TOKENS.map((token) => {
        const holder = info.seats.find((other) => other.token === token && other !== seat);
        return (
          <Button
            key={token}
            small
            tone="quiet"
            label={t(`token.${token}`)}
            pressed={token === seat.token}
            refusal={holder?.member ? t("lobby.token_held", { name: isolated(holder.name) }) : null}
            onClick={() => room.send({ type: "choose_token", token, by: seat.member ?? undefined })}
          >
            <Chip token={token} />
          </Button>
        );
      })}
    </fieldset>
  );
}

function BotChoices({
  bot,
  name,
  onChange,
}: {
  bot: BotSpec;
  name: string;
  onChange: (bot: BotSpec) => unknown;
}) {
  const { room } = useRoom();
  const fields: Record<keyof BotSpec, Choices<string>> = {
    level: LEVELS.map((level) => [level, t(`level.${level}`)]),
    personality: PERSONALITIES.map((each) => [each, t(`personality.${each}`)]),
    speed: SPEEDS.map((speed) => [speed, t(`speed.${speed}`)]),
  };
  return (
    <>
      <div class="bot-choices">
        {(Object.keys(fields) as (keyof BotSpec)[]).map((key) => (
          <div key={key}>
            <small class="muted">{t(`lobby.bot.${key}`)}</small>
            <Select<string>
              label={t(`lobby.bot_named.${key}`, { name })}
              disabled={!room.hosting}
              choices={fields[key]}
              value={bot[key]}
              onChange={(value) => onChange({ ...bot, [key]: value })}
            />
          </div>
        ))}
      </div>
      <small class="muted">
        {t(`level_help.${bot.level}`)} {t(`personality_help.${bot.personality}`)}
      </small>
    </>
  );
}
