import { Fingerprint } from "../fair/Fingerprint";
import { MoveDevice } from "../room/Invite";
import { RoomSetting } from "../room/SettingsForm";
import { LIVE_SETTINGS } from "../settings/offered";
import { RulesLink } from "../settings/RulesLink";
import { Button } from "../ui/Button";
import { confirm } from "../ui/Confirm";
import { Exits } from "../ui/Exits";
import { Toggle } from "../ui/fields";
import { Preferences } from "../ui/Preferences";
import { useTable } from "./desk";

export function Menu() {
  const { room, desk, info, playing } = useTable();
  const knocking = room.hosting && info.members.some((member) => member.knocking);
  return (
    <div class="stack menu">
      <div class="shortcuts">
        {!room.you.value.onlooker && (
          <Button
            icon="people"
            tone={knocking ? "main" : "plain"}
            onClick={() => desk.show({ kind: "people" })}
          >
            {knocking ? "At the door" : "People, invite"}
          </Button>
        )}
        <RulesLink rules={info.rules} class="button plain" />
        <Exits code={info.code} />
      </div>
      <Preferences />
      {playing !== null && <MySeat seat={playing} />}
      {room.hosting && info.phase === "live" && <Hosting />}
      {info.fingerprint && <h3 class="eyebrow">Fair dice</h3>}
      <Fingerprint fingerprint={info.fingerprint} />
    </div>
  );
}

function MySeat({ seat }: { seat: number }) {
  const { room, desk, info } = useTable();
  const resign = () =>
    confirm({
      title: "Resign?",
      text: "You will be out of the game, and your deeds go back to the bank.",
      verb: "Resign",
      onYes: () => room.send({ type: "give_up" }).then(() => desk.show(null)),
    });
  return (
    <>
      <h3 class="eyebrow">Your seat</h3>
      <div>
        <Toggle
          label="Let a bot play for me"
          help="It never trades. Take your seat back at any moment."
          value={room.pending.value("stand_in", info.seats[seat].stand_in)}
          onChange={(on) => room.change("stand_in", on, { type: "stand_in", seat, on })}
        />
        {info.rules.rent === "ask" && (
          <Toggle label="Always ask for my rent" {...room.standingOrder("always_claim")} />
        )}
      </div>
      <MoveDevice />
      <Button
        icon="flag"
        refusal={info.seats[seat].resigning ? "You will be out as soon as the rules allow." : null}
        onClick={resign}
      >
        Resign
      </Button>
    </>
  );
}

function Hosting() {
  const { room, desk, info } = useTable();
  const close = () => desk.show(null);
  const abandon = () =>
    confirm({
      title: "Abandon the game?",
      text: "It ends now for everyone, with no winner. This cannot be undone.",
      verb: "Abandon",
      onYes: () => room.send({ type: "abandon" }).then(close),
    });
  return (
    <>
      <h3 class="eyebrow">As host</h3>
      <div>
        {LIVE_SETTINGS.map((setting) => (
          <RoomSetting key={setting.key} setting={setting} />
        ))}
      </div>
      <div class="shortcuts">
        <Button
          icon={info.paused ? "play" : "pause"}
          onClick={() => room.send({ type: "pause", on: !info.paused }).then(close)}
        >
          {info.paused ? "Resume" : "Pause"}
        </Button>
        <Button onClick={abandon}>Abandon</Button>
      </div>
    </>
  );
}
