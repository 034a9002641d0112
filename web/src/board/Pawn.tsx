import type { Token } from "../protocol/messages";
import { outlineOf } from "../ui/Icon";

const BASE = "M28 238v26a100 34 0 0 0 200 0v-26z";

/** A token as a figure that stands on a base. A flat `Chip` only names its player. */
export function Pawn({ token }: { token: Token }) {
  const outline = outlineOf(token);
  return (
    <svg class="pawn" data-token={token} viewBox="0 0 256 304" aria-hidden="true">
      <g class="pawn-rim">
        <path d={BASE} />
        <path d={outline} transform="translate(5 17)" />
      </g>
      <path class="pawn-side" d={BASE} />
      <ellipse class="pawn-top" cx="128" cy="238" rx="100" ry="34" />
      <path class="pawn-side" d={outline} transform="translate(10 20)" />
      <path class="pawn-shine" d={outline} transform="translate(-5 9)" />
      <path class="pawn-front" d={outline} transform="translate(0 14)" />
    </svg>
  );
}
