import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  class?: string;
  busy?: boolean;
  children: ComponentChildren;
}

/** A box that may scroll, which the keyboard can do too. */
export function Scroller(props: Props) {
  return (
    <section
      class={`scroller ${props.class ?? ""}`}
      aria-label={props.label}
      aria-busy={props.busy}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
      tabIndex={0}
    >
      {props.children}
    </section>
  );
}
