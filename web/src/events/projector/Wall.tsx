import type { ComponentChild } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../text/t";
import { arrange, capacity, type Size } from "./arrange";

const PAGE_MS = 8000;
/** The least and greatest size of text, as shares of the projector's own. */
const [SMALLEST, LARGEST] = [0.8, 2.2];

interface Props {
  label: string;
  /** One child's size, in ems. */
  item: Size;
  /** It is a ranking, which reads down each column. */
  down?: boolean;
  /** What does not fit is left out, and not shown in turn. */
  firstPageOnly?: boolean;
  children: ComponentChild[];
}

/** Fills its space with its children, as large as they can be. Too many are shown page by page. */
export function Wall({ label, item, down, firstPageOnly, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState<(Size & { em: number }) | null>(null);
  const [turned, setTurned] = useState(0);
  useLayoutEffect(() => {
    const measure = new ResizeObserver(([{ target, contentRect }]) => {
      const em = Number.parseFloat(getComputedStyle(target).fontSize);
      setBox({ width: contentRect.width, height: contentRect.height, em });
    });
    if (frame.current) measure.observe(frame.current);
    return () => measure.disconnect();
  }, []);
  useEffect(() => {
    const timer = setInterval(() => setTurned((count) => count + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, []);

  const most = box && firstPageOnly ? capacity(item, box, box.em * SMALLEST) : children.length;
  const count = Math.min(children.length, most);
  const laid = box && arrange(count, item, box, [box.em * SMALLEST, box.em * LARGEST]);
  const { columns = 1, perPage = count || 1, fontSize = 0 } = laid ?? {};
  const pages = Math.ceil(count / perPage) || 1;
  const page = turned % pages;
  const style = {
    fontSize: `${fontSize}px`,
    gridAutoFlow: down ? "column" : "row",
    gridTemplateRows: `repeat(${Math.ceil(perPage / columns)}, ${item.height}em)`,
    gridTemplateColumns: `repeat(${columns}, minmax(0, ${item.width * 1.4}em))`,
  };
  return (
    <div class="hall-wall" ref={frame}>
      {laid && (
        <ol aria-label={label} style={style}>
          {children.slice(page * perPage, (page + 1) * perPage)}
        </ol>
      )}
      {pages > 1 && <p>{t("tournament.page", { page: page + 1, pages })}</p>}
    </div>
  );
}
