import { useRoom } from "../game/socket";
import type { RoomSettings, Settings } from "../protocol/messages";
import { isHouseRule, type Offered } from "../settings/offered";
import { inFull } from "../settings/rules";
import { t } from "../text/t";
import { Segments, Setting, Switch } from "../ui/fields";
import { AmountSetting } from "./AmountSetting";

export type Value = string | number | boolean;

export function RoomSetting({ setting }: { setting: Offered<keyof RoomSettings> }) {
  const { info } = useRoom();
  return <Row setting={setting} part="room" value={info.settings[setting.key]} />;
}

export function Rule({ setting }: { setting: Offered<keyof Settings> }) {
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
        <AmountSetting
          {...field}
          count={count}
          value={value}
          onChange={(to) => room.askChange(id, to, request(to))}
        />
      )}
    </Setting>
  );
}
