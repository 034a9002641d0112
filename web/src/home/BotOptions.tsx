import { prefer, prefs } from "../lib/prefs";
import { LEVELS } from "../settings/offered";
import { t } from "../text/t";
import { chosenBoard } from "../town/choice";
import { Picker } from "../town/Picker";
import { Segments, Setting } from "../ui/fields";

/** The level and the board of the next game against bots. */
export default function BotOptions() {
  const { level } = prefs.value;
  return (
    <div class="bot-options">
      <Setting name={t("home.level")} help={t(`level_help.${level}`)}>
        <Segments
          label={t("home.level")}
          choices={LEVELS.map((each) => [each, t(`level.${each}`)])}
          value={level}
          onChange={(level) => prefer({ level })}
        />
      </Setting>
      <Setting name={t("setting.board")} help={t("picker.help")}>
        <Picker value={chosenBoard.value} />
      </Setting>
    </div>
  );
}
