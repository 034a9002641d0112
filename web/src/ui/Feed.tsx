import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../text/t";
import { Button } from "./Button";

const NEAR_END_PX = 24;

interface Props {
  label: string;
  /** Told whether the reader has scrolled back from the end. */
  onReading?: (reading: boolean) => void;
  children: ComponentChildren;
}

/** A list that stays at its newest line. Its reversed column does that without any script. */
export function Feed({ label, onReading, children }: Props) {
  const feed = useRef<HTMLElement>(null);
  const [reading, setReading] = useState(false);
  useEffect(() => {
    onReading?.(reading);
    return () => onReading?.(false);
  }, [reading]);
  return (
    <section
      ref={feed}
      class="scroller feed"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
      tabIndex={0}
      onScroll={(event) => setReading(event.currentTarget.scrollTop < -NEAR_END_PX)}
    >
      {reading && (
        <div class="latest">
          <Button small tone="main" onClick={() => feed.current?.scrollTo(0, 0)}>
            {t("ui.latest")}
          </Button>
        </div>
      )}
      <div>{children}</div>
    </section>
  );
}
