import type { Beat, Token } from "../protocol/messages";
import { inCurrency } from "../text/money";
import { Chip } from "./Icon";

export interface Player {
  name: string;
  token: Token;
}

export function Name({ player }: { player: Player }) {
  return (
    <span class="name">
      <Chip token={player.token} />
      <bdi class="shortened">{player.name}</bdi>
    </span>
  );
}

/** The server's sentence, with a player's name for each `{seat}`. */
export function Told({ text, players }: { text: string; players: Player[] }) {
  const parts = inCurrency(text).split(/\{(\d)\}/);
  return <>{parts.map((part, at) => (at % 2 ? <bdi>{players[Number(part)].name}</bdi> : part))}</>;
}

export function BeatText({ beat, players }: { beat: Beat; players: Player[] }) {
  if (!beat.event) return <i>{beat.text}</i>;
  return (
    <>
      <Told text={beat.text} players={players} />
      {beat.remark && (
        <>
          {" "}
          <q>
            <Told text={beat.remark} players={players} />
          </q>
        </>
      )}
    </>
  );
}
