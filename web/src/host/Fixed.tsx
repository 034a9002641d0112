import { tx } from "../text/t";
import { Icon } from "../ui/Icon";

/** Says which flag or variable has taken a setting out of the page's hands, if any has. */
export function Fixed({ flag }: { flag?: string }) {
  if (!flag) return null;
  return (
    <small class="muted">
      <Icon name="lock" /> {tx("hosting.fixed", { flag: <code>{flag}</code> })}
    </small>
  );
}
