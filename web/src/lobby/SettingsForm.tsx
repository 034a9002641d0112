import { useState } from "preact/hooks";
import { money, readAmount } from "../app/money";
import { toast } from "../app/toast";
import { PRESETS } from "../protocol/facts";
import type { RoomSettings, Settings } from "../protocol/messages";
import { useRoom } from "../room/room";
import { AmountField, NOT_AN_AMOUNT } from "../ui/AmountField";
import { Segments, Setting, Switch } from "../ui/fields";
import { type Offered, PRESET, ROOM_SETTINGS, RULES } from "./settings";

type Value = string | number | boolean;

export function SettingsForm() {
  const { room } = useRoom();
  return (
    <>
      <section class="panel" aria-labelledby="room-settings">
        <div class="row">
          <h2 id="room-settings" class="grow">
            Room
          </h2>
          {!room.hosting && <small class="muted">The host chooses these.</small>}
        </div>
        {ROOM_SETTINGS.map((setting) => (
          <RoomSetting key={setting.key} setting={setting} />
        ))}
      </section>
      <section class="panel" aria-labelledby="rule-settings">
        <h2 id="rule-settings">Rules</h2>
        <Rule setting={PRESET} />
        {Object.entries(RULES).map(([group, settings]) => (
          <RuleGroup key={group} group={group} settings={settings} />
        ))}
      </section>
    </>
  );
}

/** Even when it is folded, a group tells everyone how it differs from the preset. */
function RuleGroup({ group, settings }: { group: string; settings: Offered<keyof Settings>[] }) {
  const { rules } = useRoom().info;
  const changed = settings.filter(({ key }) => rules[key] !== PRESETS[rules.preset][key]);
  return (
    <details class="rule-group">
      <summary>
        <b>{group}</b>
        {changed.map((setting) => (
          <span key={setting.key} class="tag">
            {setting.name}: {valueText(setting, rules[setting.key])}
          </span>
        ))}
      </summary>
      {settings.map((setting) => (
        <Rule key={setting.key} setting={setting} />
      ))}
    </details>
  );
}

function valueText({ choices }: Offered<string>, value: Value): string {
  if (choices) return choices.find(([choice]) => choice === value)?.[1] ?? "";
  return typeof value === "number" ? money(value) : value ? "on" : "off";
}

export function RoomSetting({ setting }: { setting: Offered<keyof RoomSettings> }) {
  const { info } = useRoom();
  return <Row setting={setting} part="room" value={info.settings[setting.key]} />;
}

function Rule({ setting }: { setting: Offered<keyof Settings> }) {
  const { info } = useRoom();
  return <Row setting={setting} part="rules" value={info.rules[setting.key]} />;
}

function Row(props: { setting: Offered<string>; part: "room" | "rules"; value: Value }) {
  const { room } = useRoom();
  const { key, name, help, choices, house } = props.setting;
  const { value } = props;
  const field = {
    says: name,
    disabled: !room.hosting,
    onChange: (value: Value) => room.send({ type: "configure", [props.part]: { [key]: value } }),
  };
  return (
    <Setting
      name={
        <>
          {name} {value === house && <span class="tag">house rule: a longer game</span>}
        </>
      }
      help={help}
    >
      {choices && <Segments<Value> {...field} choices={choices} value={value} />}
      {typeof value === "boolean" && <Switch {...field} value={value} />}
      {typeof value === "number" && !choices && <Amount {...field} value={value} />}
    </Setting>
  );
}

function Amount(props: {
  says: string;
  disabled: boolean;
  value: number;
  onChange: (value: number) => Promise<unknown>;
}) {
  const [typed, setTyped] = useState<string | null>(null);
  const save = async () => {
    if (typed === null) return;
    const amount = readAmount(typed);
    if (amount === null) toast(NOT_AN_AMOUNT);
    else await props.onChange(amount);
    setTyped(null);
  };
  return (
    <AmountField
      says={props.says}
      disabled={props.disabled}
      typed={typed ?? String(props.value)}
      onType={setTyped}
      onEnter={save}
      onLeave={save}
    />
  );
}
