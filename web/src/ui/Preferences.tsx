import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { type Prefs, prefer, prefs } from "../lib/prefs";
import { toast } from "../lib/toast";
import { chooseLanguage, language, OFFERED_LANGUAGES } from "../text/language";
import { t } from "../text/t";
import { Button } from "./Button";
import { Segments, Select, Setting, Toggle } from "./fields";
import { Sheet } from "./Sheet";

const THEMES = ["system", "light", "dark"] as const;
const SIGNS = (["$", "£", "€", "M"] as const).map((sign) => [sign, sign] as const);

/** Set at the start by notices/, which this folder cannot import. */
export const alertsPart = signal<ComponentType | null>(null);

export function Preferences() {
  const { theme, sign, sound, botLines, reactions, tips } = prefs.value;
  const Alerts = alertsPart.value;
  return (
    <div>
      <Setting name={t("prefs.language")}>
        <LanguagePicker />
      </Setting>
      <Toggle label={t("prefs.sounds")} value={sound} onChange={(sound) => prefer({ sound })} />
      <Toggle
        label={t("prefs.bot_lines")}
        value={botLines}
        onChange={(botLines) => prefer({ botLines })}
      />
      <Toggle
        label={t("reaction.title")}
        value={reactions}
        onChange={(reactions) => prefer({ reactions })}
      />
      <Toggle label={t("prefs.tips")} value={tips} onChange={(tips) => prefer({ tips })} />
      <Setting name={t("prefs.theme")}>
        <Segments
          label={t("prefs.theme")}
          choices={THEMES.map((each) => [each, t(`theme.${each}`)])}
          value={theme}
          onChange={(theme) => prefer({ theme })}
        />
      </Setting>
      <Setting name={t("prefs.currency")}>
        <Segments<Prefs["sign"]>
          label={t("prefs.currency")}
          choices={[[null, t("prefs.board_currency")], ...SIGNS]}
          value={sign}
          onChange={(sign) => prefer({ sign })}
        />
      </Setting>
      {Alerts && <Alerts />}
    </div>
  );
}

export function LanguagePicker() {
  return (
    <Select
      label={t("prefs.language")}
      choices={OFFERED_LANGUAGES}
      value={language.value.tag}
      onChange={(tag) => chooseLanguage(tag).catch(() => toast(t("ui.not_loaded")))}
    />
  );
}

export function PreferencesButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button tone="quiet" icon="settings" label={t("prefs.title")} onClick={() => setOpen(true)} />
      {open && (
        <Sheet title={t("prefs.title")} onClose={() => setOpen(false)}>
          <Preferences />
        </Sheet>
      )}
    </>
  );
}
