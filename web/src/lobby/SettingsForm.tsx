import { useRoom } from "../game/socket";
import { PRESETS } from "../protocol/facts";
import { RoomSetting, Rule, type Value } from "../room/SettingRows";
import { type Offered, PRESET, ROOM_SETTINGS, RULES, type RuleGroup } from "../settings/offered";
import { inFull } from "../settings/rules";
import { money } from "../text/money";
import { t } from "../text/t";
import { BoardSetting } from "./BoardSetting";
import { LastSettings } from "./LastSettings";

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
