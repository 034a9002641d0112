import type { Token } from "../protocol/messages";
import { outlineOf } from "../ui/Icon";

const BASE = "M40 236v24a88 30 0 0 0 176 0v-24z";

/** A token as a figure that stands on a base. A flat `Chip` only names its player. */
export function Pawn({ token }: { token: Token }) {
  const outline = outlineOf(token);
  return (
    <svg class="pawn" data-token={token} viewBox="0 0 256 304" aria-hidden="true">
      <ellipse class="pawn-shadow" cx="146" cy="272" rx="112" ry="36" />
      <path class="pawn-side" d={BASE} />
      <ellipse class="pawn-top" cx="128" cy="236" rx="88" ry="30" />
      <path class="pawn-side" d={outline} transform="translate(9 17)" />
      <path class="pawn-front" d={outline} transform="translate(-2 12)" />
    </svg>
  );
}
