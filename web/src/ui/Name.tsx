import type { Beat, Rating, Token } from "../protocol/messages";
import { Told } from "../text/phrase";
import { tx } from "../text/t";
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
  const { event, remark } = beat;
  const hearer =
    event.event === "rejected" ? event.maker : event.event === "offered" ? event.to : null;
  if (!remark || hearer === null) return told;
  // A bot says "you" to the one whom it answers, who may not be the reader.
  const words = (
    <q>
      <Told phrase={beat.remark_phrase} players={players} english={remark} />
    </q>
  );
  return (
    <>
      {told} {tx("log.reply", { name: <bdi>{players[hearer].name}</bdi>, words })}
    </>
  );
}
