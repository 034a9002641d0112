import type { Personality } from "../protocol/messages";

/** A bot's face, 1em square. Each is a file of its own, so only those on screen are fetched. */
export function Face({ personality }: { personality: Personality }) {
  const picture = new URL(`../art/faces/${personality}.svg`, import.meta.url);
  return <img class="bot-face" src={picture.href} alt="" draggable={false} />;
}
