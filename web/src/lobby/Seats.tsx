import { useRoom } from "../game/socket";
import { TOKENS } from "../protocol/facts";
import type { BotSpec, SeatView } from "../protocol/messages";
import { DeviceTag, MyName } from "../room/People";
import { LEVELS, PERSONALITIES } from "../settings/offered";
import { isolated, t } from "../text/t";
import { Button } from "../ui/Button";
import { type Choices, Select } from "../ui/fields";
import { Chip, Icon } from "../ui/Icon";
import { ratingText } from "../ui/Name";

import { AddPlayer } from "./AddPlayer";

const NEW_BOT: BotSpec = { level: "normal", personality: "balanced", speed: "normal" };
const SPEEDS = ["fast", "normal", "slow"] as const;

export function Seats() {
  const { room, info } = useRoom();
  const sharing = room.device.players.value.length > 1;
  const drafting = room.pending.value("draft", info.drafting !== null);
  return (
    <section class="panel stack" aria-labelledby="seats">
      <div class="row wrap">
        <h2 id="seats" class="grow">
          {t("setting.seats")}
        </h2>
        {room.hosting && info.members.length > 1 && (
          <>
            <Button small onClick={() => room.send({ type: "balance" })}>
              {t("lobby.balance")}
            </Button>
            <Button small onClick={() => room.send({ type: "shuffle" })}>
              {t("lobby.shuffle")}
            </Button>
            <Button
              small
              pressed={drafting}
              onClick={() => room.change("draft", !drafting, { type: "draft", on: !drafting })}
            >
              {t("lobby.draft")}
            </Button>
          </>
        )}
      </div>
      {room.hosting && info.members.length > 1 && (
        <small class="muted">{t("lobby.seating_help")}</small>
      )}
      {!sharing && <MyName />}
      <AddPlayer />
      <ol class="seats">
        {info.seats.map((seat, at) => (
          <Seat key={seat.token} seat={seat} at={at} />
        ))}
      </ol>
    </section>
  );
}

function Seat({ seat, at }: { seat: SeatView; at: number }) {
  const { room, info } = useRoom();
  const bot = room.pending.value(`bot.${at}`, seat.bot);
  const empty = seat.member === null && !seat.bot;
  const full = info.seats.every((each) => each.member !== null || each.bot);
  const players = room.device.players.value;
  const sharing = players.length > 1;
  // On a shared device, a free seat goes to a player who has none.
  const sitter = players.find((player) => player.seat === null) ?? (sharing ? null : players[0]);
  const givesWay = seat.bot && full && sitter?.seat === null;
  const mine = room.device.has(seat.member);
  const member = info.members.find(({ id }) => id === seat.member);
  const open = info.drafting === null;
  const numbered = { seat: at + 1 };
  const setBot = (to: BotSpec | null) =>
    room.change(`bot.${at}`, to, { type: "set_bot", seat: at, bot: to });
  return (
    <li
      class={`seat ${empty ? "empty" : ""} ${mine ? "own" : ""} ${info.drafting === at ? "drafting" : ""}`}
    >
      <div class="row">
        <Chip token={seat.token} />
        <span class="row grow">
          {empty ? (
            <span class="muted">{t("lobby.empty")}</span>
          ) : (
            <b class="shortened">
              <bdi>{seat.name}</bdi>
            </b>
          )}
          {seat.rating && (
            <small class="muted" title={t("seat.rating", { rating: ratingText(seat.rating) })}>
              {ratingText(seat.rating)}
            </small>
          )}
          {member && <DeviceTag member={member} />}
          {seat.member === info.host && <span class="tag">{t("tag.host")}</span>}
          {seat.away && <span class="tag">{t("tag.away")}</span>}
          {(seat.bot || seat.program) && <Icon name="bot" label={t("seat.bot")} />}
        </span>
        {(empty || givesWay) && open && sitter && (
          <Button
            small
            label={t("lobby.sit_at", numbered)}
            onClick={() => room.send({ type: "sit", seat: at, by: sitter.member })}
          >
            {t("lobby.sit")}
          </Button>
        )}
        {empty && open && room.hosting && (
          <Button
            small
            icon="plus"
            label={t("lobby.add_bot_at", numbered)}
            onClick={() => setBot(NEW_BOT)}
          >
            {t("lobby.add_bot")}
          </Button>
        )}
        {mine && member && sharing && (
          <Button
            small
            tone="quiet"
            icon="close"
            label={t("people.remove_named", { name: isolated(seat.name) })}
            onClick={() => room.send({ type: "remove", member: member.id })}
          />
        )}
        {mine && open && !sharing && (
          <Button small onClick={() => room.send({ type: "sit", seat: null })}>
            {t("lobby.stand")}
          </Button>
        )}
        {seat.bot && room.hosting && (
          <Button
            small
            tone="quiet"
            icon="close"
            label={t("lobby.remove_bot_at", numbered)}
            onClick={() => setBot(null)}
          />
        )}
      </div>
      {mine && member && sharing && <MyName member={member.id} />}
      {mine && <TokenPicker seat={seat} />}
      {seat.bot && bot && <BotChoices bot={bot} name={seat.name} onChange={setBot} />}
    </li>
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
