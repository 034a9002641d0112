import type { EventSettings } from "../protocol/messages";
import { RuleSettings } from "../room/RuleSettings";
import { inFull } from "../settings/rules";
import { t } from "../text/t";
import { Picker } from "../town/Picker";
import { Segments, Select, Setting, Toggle } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { formatText } from "./words";

const ROUNDS = [1, 2, 3, 4, 5, 6];
const MINUTES = [20, 25, 30, 35, 40, 45, 50, 60, 75, 90, 105, 120];
const TURN_TIMERS = [30, 60, 90, 120] as const;
const FINALS = [0, 4, 5, 6] as const;

interface Props {
  value: EventSettings;
  onChange: (change: Partial<EventSettings>) => unknown;
}

/** Folded, it says the format in one line. */
export function Settings({ value, onChange }: Props) {
  const field = <Key extends keyof EventSettings>(key: Key, label: string) => ({
    label,
    value: value[key],
    onChange: (to: EventSettings[Key]) => onChange({ [key]: to }),
  });
  const lengths = [...new Set([...MINUTES, value.minutes])].sort((a, b) => a - b);
  return (
    <section class="panel">
      <details class="more-settings">
        <summary>
          <b>
            <Icon name="right" /> {t("tournament.settings")}
          </b>
          <small class="muted">{formatText(value)}</small>
        </summary>
        <Setting name={t("tournament.rounds")}>
          <Segments
            {...field("rounds", t("tournament.rounds"))}
            choices={ROUNDS.map((count) => [count, String(count)])}
          />
        </Setting>
        <Setting name={t("tournament.length")}>
          <Select
            {...field("minutes", t("tournament.length"))}
            choices={lengths.map((count) => [count, t("tournament.minutes", { count })])}
          />
        </Setting>
        <FinalSize value={value} onChange={onChange} />
        <Toggle
          {...field("rising_rents", t("tournament.rising_rents"))}
          help={t("tournament.rising_rents_help")}
        />
        <Setting name={t("setting.turn_timer")}>
          <Segments
            {...field("turn_timer", t("setting.turn_timer"))}
            choices={TURN_TIMERS.map((count) => [count, t("choice.seconds", { count })])}
          />
        </Setting>
        <Setting name={t("setting.board")}>
          <Picker {...field("board", t("setting.board"))} />
        </Setting>
        <RuleSettings rules={inFull(value.rules)} onChange={(rules) => onChange({ rules })} />
      </details>
    </section>
  );
}

export function FinalSize({ value, onChange }: Props) {
  return (
    <Setting name={t("tournament.finalists")}>
      <Segments
        label={t("tournament.finalists")}
        choices={FINALS.map((size) => [size, size ? String(size) : t("tournament.no_final")])}
        value={value.final}
        onChange={(final) => onChange({ final })}
      />
    </Setting>
  );
}
