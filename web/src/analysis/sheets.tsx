import { useState } from "preact/hooks";
import { enter, linkTo, requestId, showError } from "../api/http";
import type { Deck, Position } from "../game/position";
import { pathOf } from "../game/positionLink";
import { siteUrl } from "../lib/basePathAndBuild";
import { JAIL, JAIL_THROWS, LONGEST_NAME, PAR, TOKENS } from "../protocol/facts";
import { AmountSetting } from "../room/AmountSetting";
import { RuleSettings } from "../room/RuleSettings";
import { SEATS } from "../settings/offered";
import { isolated, listed, t } from "../text/t";
import { Picker } from "../town/Picker";
import { Button } from "../ui/Button";
import { CopyField } from "../ui/CopyField";
import { Segments, Select, Setting, Toggle } from "../ui/fields";
import { Chip, Icon } from "../ui/Icon";
import { Name } from "../ui/Name";
import {
  emptyPosition,
  holderOf,
  withCard,
  withCount,
  without,
  withPlayer,
  withToken,
} from "./edits";
import type { Entry } from "./entry";
import { playersOf, recordOf } from "./shown";

const DECKS: Deck[] = ["chance", "chest"];

export function PlayersSheet({ entry }: { entry: Entry }) {
  const position = entry.position.value;
  const players = playersOf(position);
  const seats = players.map(({ name }, seat) => [seat, name] as const);
  return (
    <div class="stack">
      <Segments
        label={t("table.players")}
        choices={SEATS.choices()}
        value={players.length}
        onChange={(count) => entry.change(withCount(position, count))}
      />
      {position.players.map(({ name, token }, seat) => (
        <div key={seat} class="row entrant">
          <Chip token={token} />
          <input
            class="field grow"
            dir="auto"
            aria-label={t("analysis.name_of", { count: seat + 1 })}
            placeholder={t(`token.${token}`)}
            maxLength={LONGEST_NAME}
            value={name}
            onInput={({ currentTarget: { value } }) =>
              entry.change(withPlayer(position, seat, { name: value }), `name ${seat}`)
            }
          />
          <Select
            label={t("analysis.token_of", { count: seat + 1 })}
            choices={TOKENS.map((each) => [each, t(`token.${each}`)] as const)}
            value={token}
            onChange={(other) => entry.change(withToken(position, seat, other))}
          />
          {players.length > 2 && (
            <Button
              tone="quiet"
              icon="close"
              label={t("analysis.remove", { name: isolated(players[seat].name) })}
              onClick={() => entry.change(without(position, seat))}
            />
          )}
        </div>
      ))}
      <Setting name={t("analysis.turn")}>
        <Select
          label={t("analysis.turn")}
          choices={seats}
          value={position.turn}
          onChange={(turn) => entry.change({ ...position, turn })}
        />
      </Setting>
      <details>
        <summary>{t("analysis.jail")}</summary>
        {players.map((player, seat) => (
          <Jailed key={player.token} entry={entry} seat={seat} />
        ))}
        {DECKS.map((deck) => {
          const label = t("trade.jail_card_from", { deck: t(`space.${deck}`) });
          return (
            <Setting key={deck} name={label}>
              <Select
                label={label}
                choices={[[-1, t("analysis.nobody")], ...seats]}
                value={holderOf(position, deck)}
                onChange={(holder) => entry.change(withCard(position, deck, holder))}
              />
            </Setting>
          );
        })}
      </details>
      {!position.rules.buy_on_first_lap &&
        position.players.map(({ token, first_lap }, seat) => (
          <Toggle
            key={token}
            label={t("file.at", {
              place: isolated(players[seat].name),
              cause: t("seat.first_lap"),
            })}
            value={first_lap}
            onChange={(on) => entry.change(withPlayer(position, seat, { first_lap: on }))}
          />
        ))}
    </div>
  );
}

function Jailed({ entry, seat }: { entry: Entry; seat: number }) {
  const position = entry.position.value;
  const player = playersOf(position)[seat];
  const misses = Array.from({ length: JAIL_THROWS }, (_, count) => count);
  return (
    <Setting name={<Name player={player} />}>
      <Select<number | null>
        label={t("file.at", { place: isolated(player.name), cause: t("space.jail") })}
        choices={[
          [null, t("analysis.free")],
          ...misses.map((count) => [count, t("analysis.jailed", { count })] as const),
        ]}
        value={position.players[seat].jail}
        onChange={(jail) =>
          entry.change(withPlayer(position, seat, jail === null ? { jail } : { jail, at: JAIL }))
        }
      />
    </Setting>
  );
}

export function RulesSheet({ entry }: { entry: Entry }) {
  const position = entry.position.value;
  const { rules } = position;
  const set = async (change: Partial<Position>) => {
    entry.change({ ...entry.position.value, ...change });
    return null;
  };
  const figure = (key: "pot" | "turns" | "rent_percent", least: number) => (
    <Setting name={t(`analysis.figure.${key}`)}>
      <AmountSetting
        label={t(`analysis.figure.${key}`)}
        disabled={false}
        count={key !== "pot"}
        value={position[key]}
        onChange={(value) => set({ [key]: Math.max(least, value) })}
      />
    </Setting>
  );
  const rising = rules.inflation_from > 0 || position.rent_percent > PAR;
  return (
    <div>
      <Setting name={t("setting.board")}>
        <Picker value={position.board} onChange={(board) => set({ board })} />
      </Setting>
      {rules.free_parking === "pot" && figure("pot", 0)}
      {rising && figure("turns", 1)}
      {rising && figure("rent_percent", PAR)}
      <RuleSettings rules={rules} onChange={(rules) => set({ rules })} />
    </div>
  );
}

export function BotsSheet({ position }: { position: Position }) {
  const [chosen, setChosen] = useState<number | null>(null);
  const [seed] = useState(requestId);
  const takeOver = async (seat: number) => {
    if (chosen !== null) return;
    setChosen(seat);
    const record = { ...recordOf(position), seed };
    await enter(`/api/records?seat=${seat}&request=${seed}`, record).catch(showError);
    setChosen(null);
  };
  return (
    <div class="stack">
      <p>{t("analysis.take_over")}</p>
      {playersOf(position).map((player, seat) => (
        <Button key={player.token} onClick={() => takeOver(seat)}>
          <Name player={player} />
          {seat === chosen && <small class="muted">{t("replay.setting_up")}</small>}
        </Button>
      ))}
    </div>
  );
}

export type SheetName = "players" | "rules" | "bots" | "menu" | "details" | "prefs";

interface MenuProps {
  entry: Entry;
  /** Why the position cannot be played, if it cannot. */
  refusal?: string;
  onOpen: (sheet: SheetName | null) => void;
}

export function MenuSheet({ entry, refusal, onOpen }: MenuProps) {
  const position = entry.position.value;
  const clear = () => {
    entry.change(emptyPosition(position.players.length, position.board, position.rules));
    onOpen(null);
  };
  return (
    <div class="stack">
      <h3>{t("replay.link")}</h3>
      <CopyField label={t("replay.link")} text={linkTo(pathOf(position))} />
      <SetAside entry={entry} onOpened={() => onOpen(null)} />
      <Button icon="bot" refusal={refusal} onClick={() => onOpen("bots")}>
        {t("analysis.bots")}
      </Button>
      <Button icon="book" onClick={() => onOpen("rules")}>
        {t("analysis.rules")}
      </Button>
      <Button icon="close" onClick={clear}>
        {t("analysis.clear")}
      </Button>
      <Button icon="settings" onClick={() => onOpen("prefs")}>
        {t("prefs.title")}
      </Button>
      <a class="button plain" href={siteUrl("/")}>
        <Icon name="leave" /> {t("ui.home")}
      </a>
    </div>
  );
}

function SetAside({ entry, onOpened }: { entry: Entry; onOpened: () => void }) {
  const positions = entry.setAside;
  if (!positions.length) return null;
  const open = (position: Position) => {
    entry.replaceWith(position);
    onOpened();
  };
  return (
    <section class="stack set-aside">
      <h3>{t("analysis.earlier")}</h3>
      {positions.map((position, at) => (
        <Button key={at} small onClick={() => open(position)}>
          <span class="shortened">
            {listed(playersOf(position).map(({ name }) => isolated(name)))}
          </span>
          <small class="muted">
            {t("player.deeds", { count: Object.keys(position.deeds).length })}
          </small>
        </Button>
      ))}
    </section>
  );
}
