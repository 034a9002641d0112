import type { Phrase } from "../../protocol/messages";
import { openChance } from "../../text/money";
import { Told } from "../../text/phrase";
import { t } from "../../text/t";
import type { Player } from "../../ui/Name";
import "./coach.css";

export interface WeighedMove {
  label: string;
  move?: Phrase;
  chance: number;
  good?: boolean;
}

/** Moves side by side, each with the chance of winning that it leaves. */
export function Lines({ lines, players }: { lines: WeighedMove[]; players: Player[] }) {
  return (
    <dl class="lines">
      {lines.map(({ label, move, chance, good }) => (
        <div key={label} class={good ? "good" : ""} style={{ "--chance": chance }}>
          <dt class="row">
            <span class="eyebrow grow">{label}</span>
            <b>{t("coach.hint.chance", { chance: openChance(chance) })}</b>
          </dt>
          <dd>{move && <Told phrase={move} players={players} />}</dd>
        </div>
      ))}
    </dl>
  );
}
