import { useState } from "preact/hooks";
import { type Prefs, prefer, prefs } from "../lib/prefs";
import { Button } from "./Button";
import { type Choices, Segments, Setting, Toggle } from "./fields";
import { Sheet } from "./Sheet";

const THEMES: Choices<Prefs["theme"]> = [
  ["system", "Auto"],
  ["light", "Light"],
  ["dark", "Dark"],
];
const CURRENCIES = (["$", "£", "€", "M"] as const).map((sign) => [sign, sign] as const);

export function Preferences() {
  const { theme, sign, sound } = prefs.value;
  return (
    <div>
      <Toggle label="Sounds" value={sound} onChange={(sound) => prefer({ sound })} />
      <Setting name="Theme">
        <Segments
          label="Theme"
          choices={THEMES}
          value={theme}
          onChange={(theme) => prefer({ theme })}
        />
      </Setting>
      <Setting name="Currency">
        <Segments
          label="Currency"
          choices={CURRENCIES}
          value={sign}
          onChange={(sign) => prefer({ sign })}
        />
      </Setting>
    </div>
  );
}

export function PreferencesButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button tone="quiet" icon="settings" label="Preferences" onClick={() => setOpen(true)} />
      {open && (
        <Sheet title="Preferences" onClose={() => setOpen(false)}>
          <Preferences />
        </Sheet>
      )}
    </>
  );
}
