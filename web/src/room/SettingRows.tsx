import { useRoom } from "../game/socket";
import type { RoomSettings, Settings } from "../protocol/messages";
import { isHouseRule, type Offered } from "../settings/offered";
import { inFull } from "../settings/rules";
import { t } from "../text/t";
import { Segments, Setting, Switch } from "../ui/fields";
import { AmountSetting } from "./AmountSetting";

export type Value = string | number | boolean;
type Part = "room" | "rules";
type Key = keyof Settings | keyof RoomSettings;

export function RoomSetting({ setting }: { setting: Offered<keyof RoomSettings> }) {
  const { info } = useRoom();
  return <Row setting={setting} part="room" value={info.settings[setting.key]} />;
}

export function Rule({ setting }: { setting: Offered<keyof Settings> }) {
  const { info } = useRoom();
  return <Row setting={setting} part="rules" value={inFull(info.rules)[setting.key]} />;
}

/** The props for a setting's control. It shows a change at once, while that is on its way. */
export function useSetting<T>(part: Part, key: Key | "board", saved: T) {
  const { room } = useRoom();
  const id = `${part}.${key}`;
  const request = (to: T) => ({ type: "configure", [part]: { [key]: to } }) as const;
  return {
    label: t(`setting.${key}`),
    disabled: !room.hosting,
    value: room.pending.value(id, saved),
    onChange: (to: T) => room.change(id, to, request(to)),
    /** The same, for a control that shows a refusal itself. */
    ask: (to: T) => room.askChange(id, to, request(to)),
  };
}

function Row(props: { setting: Offered<Key>; part: Part; value: Value }) {
  const field = useSetting(props.part, props.setting.key, props.value);
  return <SettingRow setting={props.setting} field={field} />;
}

type Field = ReturnType<typeof useSetting<Value>>;

export function SettingRow({ setting, field }: { setting: Offered<Key>; field: Field }) {
  const { key, choices, count, house } = setting;
  const { value } = field;
  return (
    <Setting
      toggles={typeof value === "boolean"}
      name={
        <>
          {field.label}{" "}
          {house && isHouseRule(setting, value) && (
            <span class="tag">{t(`lobby.house_rule.${house}`)}</span>
          )}
        </>
      }
      help={t(`help.${key}`)}
    >
      {choices && <Segments<Value> {...field} choices={choices()} value={value} />}
      {typeof value === "boolean" && <Switch {...field} value={value} />}
      {typeof value === "number" && !choices && (
        <AmountSetting {...field} count={count} value={value} onChange={field.ask} />
      )}
    </Setting>
  );
}
