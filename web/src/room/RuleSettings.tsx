import { PRESETS } from "../protocol/facts";
import { type Offered, PRESET, RULES, type RuleGroup } from "../settings/offered";
import { inFull, type Rules } from "../settings/rules";
import { t } from "../text/t";
import { Segments, Setting } from "../ui/fields";
import { SettingRow, type Value } from "./SettingRows";
import "./ruleSettings.css";

/** The preset and every rule, for a screen that has no room. */
export function RuleSettings(props: { rules: Rules; onChange: (rules: Rules) => unknown }) {
  const rules = inFull(props.rules);
  const row = (setting: Offered<keyof Rules>) => {
    const onChange = async (to: Value) => {
      await props.onChange({ ...rules, [setting.key]: to });
    };
    const field = {
      label: t(`setting.${setting.key}`),
      disabled: false,
      value: rules[setting.key],
      onChange,
      ask: (to: Value) => onChange(to).then(() => null),
    };
    return <SettingRow key={setting.key} setting={setting} field={field} />;
  };
  return (
    <>
      <Setting name={t("setting.preset")} help={t(`lobby.preset.${rules.preset}`)}>
        <Segments<string>
          label={t("setting.preset")}
          choices={PRESET.choices()}
          value={rules.preset}
          onChange={(preset) => props.onChange(PRESETS[preset as Rules["preset"]])}
        />
      </Setting>
      {(Object.keys(RULES) as RuleGroup[]).map((group) => (
        <details key={group} class="rule-fold">
          <summary>
            <b>{t(`rule_group.${group}`)}</b>
          </summary>
          {RULES[group].map(row)}
        </details>
      ))}
    </>
  );
}
