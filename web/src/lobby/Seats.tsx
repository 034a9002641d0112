import { TOKENS } from "../protocol/facts";
import type { BotSpec, SeatView } from "../protocol/messages";
import { MyName } from "../room/People";
import { useRoom } from "../room/room";
import { LEVELS, PERSONALITIES } from "../settings/offered";
import { isolated, sentenceCase } from "../text/words";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { Chip, Icon } from "../ui/Icon";

const NEW_BOT: BotSpec = { level: "normal", personality: "balanced", speed: "normal" };
const SPEEDS = { fast: "", normal: "", slow: "" };

export function Seats() {
  const { room, info } = useRoom();
  const drafting = room.pending.value("draft", info.drafting !== null);
  return (
    <section class="panel stack" aria-labelledby="seats">
      <div class="row wrap">
        <h2 id="seats" class="grow">
          Seats
        </h2>
        {room.hosting && info.members.length > 1 && (
          <>
            <Button small onClick={() => room.send({ type: "balance" })}>
              Balance
            </Button>
            <Button small onClick={() => room.send({ type: "shuffle" })}>
              Shuffle
            </Button>
            <Button
              small
              pressed={drafting}
              onClick={() => room.change("draft", !drafting, { type: "draft", on: !drafting })}
            >
              Draft
            </Button>
          </>
        )}
      </div>
      {room.hosting && info.members.length > 1 && (
        <small class="muted">
          Balance spreads people among the bots, Shuffle seats them at random, and in a Draft you
          pick for each seat.
        </small>
      )}
      <MyName />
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
  const givesWay = seat.bot && full && room.you.value.seat === null;
  const mine = room.you.value.seat === at;
  const open = info.drafting === null;
  const number = `seat ${at + 1}`;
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
            <span class="muted">Empty</span>
          ) : (
            <b class="shortened">
              <bdi>{seat.name}</bdi>
            </b>
          )}
          {mine && <span class="tag">you</span>}
          {seat.member === info.host && <span class="tag">host</span>}
          {seat.away && <span class="tag">away</span>}
          {(seat.bot || seat.program) && <Icon name="bot" label="Bot" />}
        </span>
        {(empty || givesWay) && open && (
          <Button
            small
            label={`Sit here, ${number}`}
            onClick={() => room.send({ type: "sit", seat: at })}
          >
            Sit here
          </Button>
        )}
        {empty && open && room.hosting && (
          <Button small icon="plus" label={`Add bot, ${number}`} onClick={() => setBot(NEW_BOT)}>
            Add bot
          </Button>
        )}
        {mine && open && (
          <Button small onClick={() => room.send({ type: "sit", seat: null })}>
            Stand up
          </Button>
        )}
        {seat.bot && room.hosting && (
          <Button
            small
            tone="quiet"
            icon="close"
            label={`Remove bot, ${number}`}
            onClick={() => setBot(null)}
          />
        )}
      </div>
      {mine && <TokenPicker seat={seat} />}
      {seat.bot && bot && <BotChoices bot={bot} name={seat.name} onChange={setBot} />}
    </li>
  );
}

function TokenPicker({ seat }: { seat: SeatView }) {
  const { room, info } = useRoom();
  return (
    <fieldset class="token-picker" aria-label="Your token">
      {TOKENS.map((token) => {
        const holder = info.seats.find((other) => other.token === token && other !== seat);
        return (
          <Button
            key={token}
            small
            tone="quiet"
            label={sentenceCase(token)}
            pressed={token === seat.token}
            refusal={holder?.member ? `${isolated(holder.name)} has that token.` : null}
            onClick={() => room.send({ type: "choose_token", token })}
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
  const fields = { level: LEVELS, personality: PERSONALITIES, speed: SPEEDS };
  return (
    <>
      <div class="bot-choices">
        {(Object.keys(fields) as (keyof BotSpec)[]).map((key) => (
          <div key={key}>
            <small class="muted">{sentenceCase(key)}</small>
            <Select<string>
              label={`${sentenceCase(key)} of ${name}`}
              disabled={!room.hosting}
              choices={Object.keys(fields[key]).map((value) => [value, sentenceCase(value)])}
              value={bot[key]}
              onChange={(value) => onChange({ ...bot, [key]: value })}
            />
          </div>
        ))}
      </div>
      <small class="muted">
        {LEVELS[bot.level]}; {PERSONALITIES[bot.personality]}.
      </small>
    </>
  );
}
