import { useSignal } from "@preact/signals";
import { ask, showError } from "../api/http";
import { navigate } from "../lib/router";
import { useTitle } from "../lib/screen";
import { PRESETS } from "../protocol/facts";
import type { EventSettings, RoomCode } from "../protocol/messages";
import { slips } from "../room/AmountSetting";
import { t } from "../text/t";
import { chosenBoard } from "../town/choice";
import { Frame } from "./Frame";
import { MyEvents } from "./MyEvents";
import { NameForm } from "./NameForm";
import { Settings } from "./Settings";

export function NewEvent() {
  useTitle(t("tournament.new"));
  const settings = useSignal<EventSettings>({
    rounds: 3,
    minutes: 45,
    final: 4,
    rising_rents: false,
    turn_timer: 60,
    board: chosenBoard.value,
    rules: PRESETS.standard,
    closed: false,
    chat: true,
  });
  const create = async (name: string) => {
    // On a phone, tapping a button does not leave the amount that is being typed.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const slip = Object.values(slips.value).find(Boolean);
    if (slip) return slip.show();
    await ask<RoomCode>("POST", "/api/events", { name, ...settings.value }).then(
      ({ code }) => navigate(`/event/${code}`),
      showError,
    );
  };
  return (
    <Frame title={t("tournament.new")} subtitle={t("tournament.new_text")}>
      <section class="panel">
        <NameForm
          label={t("tournament.name")}
          placeholder={t("tournament.name_example")}
          verb={t("tournament.create")}
          onSend={create}
        />
      </section>
      <Settings
        value={settings.value}
        onChange={(change) => {
          settings.value = { ...settings.value, ...change };
        }}
      />
      <MyEvents />
    </Frame>
  );
}
