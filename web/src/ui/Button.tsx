import type { ComponentChildren, Ref } from "preact";
import { toast } from "../lib/toast";
import type { Token } from "../protocol/messages";
import { Icon } from "./Icon";
import type { IconName } from "./icons";

interface Props {
  onClick?: (event: MouseEvent) => unknown;
  tone?: "main" | "plain" | "danger" | "quiet";
  icon?: IconName;
  /** Why it cannot be used now. The button stays focusable, and says this when pressed. */
  refusal?: string | null;
  /** The accessible name, where the visible text is missing or needs its context. */
  label?: string;
  /** Gives it a player's colour and mark. */
  token?: Token;
  small?: boolean;
  pressed?: boolean;
  submit?: boolean;
  /** It is meant to be tapped several times in quick succession. */
  repeats?: boolean;
  class?: string;
  element?: Ref<HTMLButtonElement>;
  children?: ComponentChildren;
}

export function Button({ onClick, tone = "plain", icon, refusal, label, ...rest }: Props) {
  const why = refusal || undefined;
  const mark = rest.token ?? icon;
  const press = (event: MouseEvent) => {
    if (!why) return onClick?.(event);
    event.preventDefault();
    toast(why);
  };
  return (
    <button
      ref={rest.element}
      type={rest.submit ? "submit" : "button"}
      class={`button ${tone} ${rest.small ? "small" : ""} ${rest.class ?? ""}`}
      data-token={rest.token}
      data-repeats={rest.repeats || undefined}
      aria-label={label}
      aria-disabled={why ? true : undefined}
      aria-pressed={rest.pressed}
      title={why ?? (rest.children ? undefined : label)}
      onClick={press}
    >
      {mark && <Icon name={mark} />}
      {rest.children}
    </button>
  );
}
