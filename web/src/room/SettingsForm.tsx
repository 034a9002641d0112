import { PRESETS } from "../protocol/facts";
import type { RoomSettings, Settings } from "../protocol/messages";
import {
  isHouseRule,
  type Offered,
  PRESET,
  ROOM_SETTINGS,
  RULES,
  type RuleGroup,
} from "../settings/offered";
import { inFull } from "../settings/rules";
import { money } from "../text/money";
import { t } from "../text/t";
import { Segments, Setting, Switch } from "../ui/fields";
import { Amount } from "./Amount";
import { BoardSetting } from "./BoardSetting";
import { LastSettings } from "./LastSettings";
import { useRoom } from "./room";

type Value = string | number | boolean;

export function SettingsForm() {
  const { room } = useRoom();
  return (
    <>
      <section class="panel" aria-labelledby="room-settings">
        <div class="row wrap">
          <h2 id="room-settings" class="grow">
            {t("lobby.room")}
          </h2>
          {!room.hosting && <small class="muted">{t("lobby.host_chooses")}</small>}
          <LastSettings />
        </div>
        <BoardSetting />
        {ROOM_SETTINGS.map((setting) => (
          <RoomSetting key={setting.key} setting={setting} />
        ))}
      </section>
      <section class="panel" aria-labelledby="rule-settings">
        <h2 id="rule-settings">{t("lobby.rules")}</h2>
        <Rule setting={PRESET} />
        {(Object.keys(RULES) as RuleGroup[]).map((group) => (
          <Group key={group} group={group} />
        ))}
      </section>
    </>
  );
}

/** Even when it is folded, a group tells everyone how it differs from the preset. */
function Group({ group }: { group: RuleGroup }) {
  const settings = RULES[group];
  const rules = inFull(useRoom().info.rules);
  const changed = settings.filter(({ key }) => rules[key] !== PRESETS[rules.preset][key]);
  return (
    <details class="rule-group">
      <summary>
        <b>{t(`rule_group.${group}`)}</b>
        {changed.map((setting) => (
          <span key={setting.key} class="tag">
            {t("lobby.setting_value", {
              setting: t(`setting.${setting.key}`),
              value: valueText(setting, rules[setting.key]),
            })}
          </span>
        ))}
      </summary>
      {settings.map((setting) => (
        <Rule key={setting.key} setting={setting} />
      ))}
    </details>
  );
}

function valueText({ choices, count }: Offered<string>, value: Value): string {
  if (choices) return choices().find(([choice]) => choice === value)?.[1] ?? "";
  if (count) return value ? String(value) : t("choice.off");
  return typeof value === "number" ? money(value) : value ? t("choice.on") : t("choice.off");
}

export function RoomSetting({ setting }: { setting: Offered<keyof RoomSettings> }) {
  const { info } = useRoom();
  return <Row setting={setting} part="room" value={info.settings[setting.key]} />;
}

function Rule({ setting }: { setting: Offered<keyof Settings> }) {
  const { info } = useRoom();
  return <Row setting={setting} part="rules" value={inFull(info.rules)[setting.key]} />;
}

function Row(props: {
  setting: Offered<keyof Settings | keyof RoomSettings>;
  part: "room" | "rules";
  value: Value;
}) {
  const { room } = useRoom();
  const { key, choices, count, house } = props.setting;
  const name = t(`setting.${key}`);
  const id = `${props.part}.${key}`;
  const value = room.pending.value(id, props.value);
  const request = (to: Value) => ({ type: "configure", [props.part]: { [key]: to } }) as const;
  const field = {
    label: name,
    disabled: !room.hosting,
    onChange: (to: Value) => room.change(id, to, request(to)),
  };
  return (
    <Setting
      toggles={typeof value === "boolean"}
      name={
        <>
          {name}{" "}
          {house && isHouseRule(props.setting, value) && (
            <span class="tag">{t(`lobby.house_rule.${house}`)}</span>
          )}
        </>
      }
      help={t(`help.${key}`)}
    >
      {choices && <Segments<Value> {...field} choices={choices()} value={value} />}
      {typeof value === "boolean" && <Switch {...field} value={value} />}
      {typeof value === "number" && !choices && (
        <Amount
          {...field}
          count={count}
          value={value}
          onChange={(to) => room.askChange(id, to, request(to))}
        />
      )}
    </Setting>
  );
}
