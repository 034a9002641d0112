import type { Beat, Rating, Token } from "../protocol/messages";
import { Told } from "../text/phrase";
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

export function ratingText({ value, provisional }: Rating): string {
  return `${value}${provisional ? "?" : ""}`;
}

export function BeatText({ beat, players }: { beat: Beat; players: Player[] }) {
  const told = <Told phrase={beat.phrase} players={players} english={beat.text} />;
  if (!beat.event) return <i>{told}</i>;
  return (
    <>
      {told}
      {beat.remark && (
        <>
          {" "}
          <q>
            <Told phrase={beat.remark_phrase} players={players} english={beat.remark} />
          </q>
        </>
      )}
    </>
  );
}
