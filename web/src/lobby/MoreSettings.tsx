import { useState } from "preact/hooks";
import { Fingerprint } from "../fair/Fingerprint";
import { useRoom } from "../game/socket";
import { DEFAULT_BOARD, PRESETS, ROOM_DEFAULTS } from "../protocol/facts";
import type { RoomView } from "../protocol/messages";
import { RegionalBoard } from "../room/RegionalBoard";
import { RoomSetting, Rule, useSetting, type Value } from "../room/SettingRows";
import { TvScreens } from "../room/TvScreens";
import { type Offered, RULES, type RuleGroup, roomSettings } from "../settings/offered";
import { inFull } from "../settings/rules";
import { boardName } from "../text/board";
import { money } from "../text/money";
import { isolated, t } from "../text/t";
import { Picked, Picker } from "../town/Picker";
import { Button } from "../ui/Button";
import { Setting } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { LastSettings } from "./LastSettings";

/** All but the seats and the preset. While it is folded, it still says what is unusual. */
export function MoreSettings() {
  const { room, info } = useRoom();
  const [open, setOpen] = useState(false);
  const board = useSetting("room", "board", info.board ?? DEFAULT_BOARD);
  const unusual = differences(info);
  const toggled = (fold: HTMLDetailsElement) => {
    setOpen(fold.open);
    // On a small phone it would open behind Start. This shows the board and the pace.
    if (fold.open) fold.querySelectorAll(".setting")[1]?.scrollIntoView({ block: "nearest" });
  };
  return (
    <section class="panel stack">
      <details class="more-settings" onToggle={(event) => toggled(event.currentTarget)}>
        <summary>
          <b>
            <Icon name="right" /> {t("lobby.more")}
          </b>
          {unusual.length === 0 && (
            <small class="muted">{t(room.hosting ? "lobby.more_holds" : "lobby.usual")}</small>
          )}
          {unusual.map((text) => (
            <span key={text} class="tag">
              {text}
            </span>
          ))}
        </summary>
        {!room.hosting && <small class="muted">{t("lobby.host_chooses")}</small>}
        <Setting name={board.label} help={t("picker.help")}>
          {room.hosting ? (
            <Picker value={board.value} onChange={board.onChange} />
          ) : (
            <Picked value={board.value} />
          )}
        </Setting>
        {roomSettings(info.settings).map((setting) => (
          <RoomSetting key={setting.key} setting={setting} />
        ))}
        {room.hosting && info.members.length > 1 && <Seating />}
        {(Object.keys(RULES) as RuleGroup[]).map((group) => (
          <details key={group} class="rule-group">
            <summary>
              <b>{t(`rule_group.${group}`)}</b>
            </summary>
            {RULES[group].map((setting) => (
              <Rule key={setting.key} setting={setting} />
            ))}
          </details>
        ))}
        <div class="stack aside-from-rules">
          <h2 class="eyebrow">{t("screens.title")}</h2>
          <TvScreens />
          <h2 class="eyebrow">{t("fair.title")}</h2>
          <Fingerprint fingerprint={info.fingerprint} />
        </div>
      </details>
      {room.hosting && (
        <div class="row wrap one-tap">
          {!open && <RegionalBoard now={board.value} onChange={board.onChange} />}
          <LastSettings />
        </div>
      )}
    </section>
  );
}

function Seating() {
  const { room, info } = useRoom();
  const drafting = room.pending.value("draft", info.drafting !== null);
  return (
    <Setting name={t("lobby.seating")} help={t("lobby.seating_help")}>
      <div class="row wrap">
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
      </div>
    </Setting>
  );
}

/** The settings that are not a new room's, and the rules that are not the preset's. */
function differences({ board = DEFAULT_BOARD, settings, ...given }: RoomView): string[] {
  const rules = inFull(given.rules);
  const found = [
    ...(board === DEFAULT_BOARD ? [] : [["board", isolated(boardName(board))] as const]),
    ...roomSettings(settings)
      .filter(({ key }) => settings[key] !== ROOM_DEFAULTS[key])
      .map((setting) => [setting.key, valueText(setting, settings[setting.key])] as const),
    ...Object.values(RULES)
      .flat()
      .filter(({ key }) => rules[key] !== PRESETS[rules.preset][key])
      .map((setting) => [setting.key, valueText(setting, rules[setting.key])] as const),
  ];
  return found.map(([key, value]) =>
    t("lobby.setting_value", { setting: t(`setting.${key}`), value }),
  );
}

function valueText({ choices, count }: Offered<string>, value: Value): string {
  if (choices) return choices().find(([choice]) => choice === value)?.[1] ?? "";
  if (count) return value ? String(value) : t("choice.off");
  return typeof value === "number" ? money(value) : value ? t("choice.on") : t("choice.off");
}
