export interface Size {
  width: number;
  height: number;
}

export interface Arrangement {
  columns: number;
  /** How many are shown at once. */
  perPage: number;
  /** In pixels. */
  fontSize: number;
}

/** How many items, each of `item` ems, fit in a box of pixels at that size of text. At least one. */
export function capacity(item: Size, box: Size, fontSize: number): number {
  const along = (side: keyof Size) => Math.max(1, Math.floor(box[side] / (item[side] * fontSize)));
  return along("width") * along("height");
}

/**
 * Lays out `count` items. They are as large as they can be,
 * up to `largest`. Rather than go below `smallest`, they are split evenly over pages.
 */
export function arrange(
  count: number,
  item: Size,
  box: Size,
  [smallest, largest]: [number, number],
): Arrangement {
  const pages = Math.max(1, Math.ceil(count / capacity(item, box, smallest)));
  const perPage = Math.max(1, Math.ceil(count / pages));
  let best = { columns: 1, perPage, fontSize: 0 };
  for (let columns = 1; columns <= perPage; columns++) {
    const rows = Math.ceil(perPage / columns);
    const across = box.width / (columns * item.width);
    const fontSize = Math.min(largest, across, box.height / (rows * item.height));
    if (fontSize > best.fontSize) best = { columns, perPage, fontSize };
  }
  return best;
}
