import faces from "../art/faces.svg";
import type { Personality, Reacted } from "../protocol/messages";

/** A bot's face, 1em square. All the faces are one file, which the script does not include. */
export function Face({ personality }: { personality: Personality }) {
  return <img class="bot-face" src={`${faces}#${personality}`} alt="" draggable={false} />;
}

export function ReactionFace({ reaction }: { reaction: Reacted["reaction"] }) {
  return <img class="emote" src={`${faces}#${reaction}`} alt="" draggable={false} />;
}
