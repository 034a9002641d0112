import type { ComponentChildren } from "preact";

const NEAR_END_PX = 24;

interface Props {
  says: string;
  /** Told whether the reader has scrolled back from the end. */
  onReading?: (reading: boolean) => void;
  children: ComponentChildren;
}

/** A list that stays at its newest line. Its reversed column does that without any script. */
export function Feed({ says, onReading, children }: Props) {
  return (
    <section
      class="scroller feed"
      aria-label={says}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
      tabIndex={0}
      onScroll={(event) => onReading?.(event.currentTarget.scrollTop < -NEAR_END_PX)}
    >
      <div>{children}</div>
    </section>
  );
}
