import { useEffect, useRef, useState } from "preact/hooks";
import { useRoom } from "../game/socket";
import { t } from "../text/t";
import { Button } from "../ui/Button";

/** Seats someone who has no device of their own. */
export function AddPlayer() {
  const { room } = useRoom();
  const [name, setName] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const [asked, setAsked] = useState(false);
  useEffect(() => {
    if (!asked && !history.state?.sharing) return;
    // To the middle, since the Start bar lies over the bottom of the screen.
    field.current?.scrollIntoView({ block: "center" });
    field.current?.focus({ preventScroll: true });
  }, [asked]);
  const add = async (event: Event) => {
    event.preventDefault();
    field.current?.focus();
    if (!name.trim()) return;
    setName("");
    // Put a refused name back in the field, so that it can be edited.
    if (!(await room.send({ type: "add_player", name }))) setName((now) => now || name);
  };
  if (!asked && !history.state?.sharing && room.device.players.value.length === 1) {
    return (
      <Button small tone="quiet" icon="sofa" class="share-device" onClick={() => setAsked(true)}>
        {t("lobby.add_player")}
      </Button>
    );
  }
  return (
    <form class="add-player" onSubmit={add}>
      <label for="new-player">
        <b>{t("lobby.add_player")}</b>
      </label>
      <div class="row">
        <input
          ref={field}
          id="new-player"
          class="field grow"
          dir="auto"
          autocomplete="off"
          placeholder={t("lobby.player_name")}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <Button submit icon="plus">
          {t("lobby.add")}
        </Button>
      </div>
    </form>
  );
}
