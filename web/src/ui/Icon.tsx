import type { Token } from "../protocol/messages";
import { ICONS, type IconName } from "./icons";

export function outlineOf(name: IconName): string | undefined {
  return /<path d="([^"]+)"/.exec(ICONS[name])?.[1];
}

/** With a `label`, the icon carries meaning and has that name. Without, it is decoration. */
export function Icon({ name, label }: { name: IconName; label?: string }) {
  return (
    <svg
      class="icon"
      data-icon={name}
      viewBox="0 0 256 256"
      role="img"
      aria-hidden={!label}
      aria-label={label}
    >
      {label && <title>{label}</title>}
      <path d={outlineOf(name)} />
    </svg>
  );
}

/** A player's mark: their token's shape on their colour. */
export function Chip({ token }: { token: Token }) {
  return (
    <span class="chip" data-token={token}>
      <Icon name={token} />
    </span>
  );
}
