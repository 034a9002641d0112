import { useRef, useState } from "preact/hooks";

/** How far a pointer goes before a tap becomes a drag, and how near an edge it scrolls the list. */
const [SLOP_PX, EDGE_PX] = [6, 28];

/** Moves a name by its grip: by a drag, or by pressing its grip and then that of its new place. */
export function useMoving(onMove: (from: number, to: number) => void) {
  const [held, setHeld] = useState<number | null>(null);
  const [over, setOver] = useState<number | null>(null);
  const dragged = useRef(false);

  const drop = (from: number, to: number | null) => {
    setHeld(null);
    setOver(null);
    if (to !== null && to !== from) onMove(from, to);
  };

  const drag = (deed: number, start: PointerEvent) => {
    const grip = start.currentTarget as HTMLElement;
    const list = grip.closest(".scroller") as HTMLElement;
    const listening = new AbortController();
    const { signal } = listening;
    let [pointer, frame] = [start, 0];
    const follow = () => {
      const { top, bottom } = list.getBoundingClientRect();
      const y = pointer.clientY;
      list.scrollTop += 6 * (Number(y > bottom - EDGE_PX) - Number(Math.abs(y - top) < EDGE_PX));
      setOver(deedAt(pointer));
      if (grip.isConnected) frame = requestAnimationFrame(follow);
    };
    const move = (event: PointerEvent) => {
      pointer = event;
      const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
      if (dragged.current || distance < SLOP_PX) return;
      dragged.current = true;
      setHeld(deed);
      follow();
    };
    const end = (event: PointerEvent) => {
      listening.abort();
      cancelAnimationFrame(frame);
      if (dragged.current) drop(deed, event.type === "pointerup" ? deedAt(event) : null);
    };
    dragged.current = false;
    grip.setPointerCapture(start.pointerId);
    grip.addEventListener("pointermove", move, { signal });
    grip.addEventListener("pointerup", end, { signal });
    grip.addEventListener("pointercancel", end, { signal });
  };

  const gripOf = (deed: number) => ({
    onPointerDown: (event: PointerEvent) => event.button === 0 && drag(deed, event),
    onClick: () => {
      if (dragged.current) return;
      if (held === null) setHeld(deed);
      else drop(held, deed);
    },
    onKeyDown: (event: KeyboardEvent) => {
      dragged.current = false;
      const row = (event.currentTarget as HTMLElement).closest("li");
      if (event.key === "ArrowUp") gripIn(row?.previousElementSibling)?.focus();
      else if (event.key === "ArrowDown") gripIn(row?.nextElementSibling)?.focus();
      else if (event.key === "Escape" && held !== null) setHeld(null);
      else return;
      event.preventDefault();
    },
  });
  return { held, over, gripOf };
}

const gripIn = (row?: Element | null) => row?.querySelector<HTMLElement>(".grip");

/** The row, or the board's tile, under a pointer. */
function deedAt({ clientX, clientY }: PointerEvent): number | null {
  const place = document.elementFromPoint(clientX, clientY)?.closest(".town [data-deed]");
  return place ? Number(place.getAttribute("data-deed")) : null;
}
