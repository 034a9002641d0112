import { useLayoutEffect, useRef } from "preact/hooks";
import { Buildings } from "../board/Buildings";
import { levelText } from "../board/spaces";
import { HOTEL } from "../protocol/facts";
import { isolated, t, tx } from "../text/t";
import { Button } from "../ui/Button";
import { Name } from "../ui/Name";
import { Amount } from "./Amount";
import { withPlayer } from "./edits";
import type { Entry } from "./entry";
import { playersOf } from "./shown";

const MOST_CASH = 999_999;

/** On the stage: what a tap does now, and the choices that go with it. */
export function BrushPanel({ entry }: { entry: Entry }) {
  const name = <Name player={playersOf(entry.position.value)[entry.seat.value]} />;
  switch (entry.brush.value) {
    case "cash":
      return <Keypad entry={entry} />;
    case "houses":
      return <Levels entry={entry} />;
    case "mortgages":
      return <p class="task">{t("analysis.tap_mortgages")}</p>;
    case "deeds":
      return (
        <>
          <p class="task">{tx("analysis.tap_deeds", { name })}</p>
          <p class="muted">{t("analysis.tap_deeds_help")}</p>
        </>
      );
    case "tokens":
      return (
        <>
          <p class="task">{tx("analysis.tap_token", { name })}</p>
          <p class="muted">{t("analysis.tap_token_help", { place: t("space.go_to_jail") })}</p>
        </>
      );
  }
}

function Levels({ entry }: { entry: Entry }) {
  return (
    <>
      <p class="task">{t("analysis.tap_houses")}</p>
      <div class="keypad">
        {Array.from({ length: HOTEL + 1 }, (_, level) => (
          <Button
            key={level}
            label={levelText(level)}
            pressed={level === entry.level.value}
            onClick={() => {
              entry.level.value = level;
            }}
          >
            {level < HOTEL && level} <Buildings level={level === HOTEL ? HOTEL : 1} />
          </Button>
        ))}
      </div>
    </>
  );
}

/** A phone's own keyboard would cover the board, and take a tap to open and another to close. */
function Keypad({ entry }: { entry: Entry }) {
  const [position, seat] = [entry.position.value, entry.seat.value];
  const { cash } = position.players[seat];
  const player = playersOf(position)[seat];
  const row = useRef<HTMLDivElement>(null);
  const begun = useRef(false);
  useLayoutEffect(() => {
    begun.current = false;
    row.current?.querySelector<HTMLInputElement>("input:focus")?.select();
  }, [seat]);
  const set = (cash: number) => {
    begun.current = true;
    entry.change(withPlayer(position, seat, { cash }), `cash ${seat}`);
  };
  const append = (key: number) => {
    const next = begun.current ? cash * 10 + key : key;
    if (next <= MOST_CASH) set(next);
  };
  const digit = (key: number) => (
    <Button key={key} onClick={() => append(key)}>
      {String(key)}
    </Button>
  );
  return (
    <>
      <div class="row" ref={row}>
        <Name player={player} />
        <Amount
          label={t("analysis.cash_of", { name: isolated(player.name) })}
          value={cash}
          onChange={set}
          onEnter={() => entry.nextPlayer()}
        />
      </div>
      <div class="keypad">
        {[1, 2, 3, 4, 5, 6, 7, 8, 9].map(digit)}
        <Button
          icon="left"
          label={t("analysis.erase")}
          onClick={() => set(Math.floor(cash / 10))}
        />
        {digit(0)}
        <Button
          tone="main"
          icon="check"
          label={t("analysis.next_player")}
          onClick={() => entry.nextPlayer()}
        />
      </div>
    </>
  );
}
