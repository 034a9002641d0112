// Lists what is wrong with the layout of the page as it stands.
(oneScreen) => {
  const faults = [];
  const root = document.documentElement;
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const inside = (a, b) =>
    a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
  const shared = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const real = (box) => box.right - box.left > 1 && box.bottom - box.top > 1;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };

  if (root.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  if (oneScreen) {
    if (root.scrollHeight > innerHeight) faults.push("the page scrolls");
    for (const part of document.querySelectorAll(".board, .cash, .main-action, .tool")) {
      if (!inside(part.getBoundingClientRect(), screen)) faults.push(`off screen: ${part.className}`);
    }
    for (const panel of document.querySelectorAll(".scene > .scroller, .showcase > .scroller")) {
      if (panel.scrollHeight > panel.clientHeight + 1) faults.push("the stage scrolls");
    }
  }

  const matters = ".deal .side > *, .pile > *, .send, .actions button, .plan-summary, .matter .fits > *";
  for (const part of oneScreen ? top.querySelectorAll(matters) : []) {
    const box = part.getBoundingClientRect();
    if (!real(box) || part.closest("[inert]")) continue;
    let seen = screen;
    for (let frame = part.parentElement; frame !== top; frame = frame.parentElement) {
      const clips = getComputedStyle(frame).overflowY !== "visible" || frame.matches(".stage");
      if (clips) seen = shared(seen, frame.getBoundingClientRect());
    }
    if (!inside(box, seen)) faults.push(`out of view: ${part.className} ${part.textContent}`);
  }

  const texts = [];
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const element = node.parentElement;
    const text = node.data.trim();
    if (!text || element.closest("svg, select, .art, .moments, .sky, .scene[inert]")) continue;
    if (!element.checkVisibility({ visibilityProperty: true })) continue;
    const size = Number.parseFloat(getComputedStyle(element).fontSize);
    const range = document.createRange();
    range.selectNodeContents(node);
    for (const line of range.getClientRects()) {
      // A line's box is taller than its letters.
      const middle = (line.top + line.bottom) / 2;
      const [left, right] = [line.left, line.right];
      let box = { left, right, top: middle - 0.4 * size, bottom: middle + 0.4 * size };
      for (let frame = element; frame !== top.parentElement && real(box); frame = frame.parentElement) {
        const style = getComputedStyle(frame);
        if (style.overflowX === "visible" && !frame.matches("button, .stage, .panel")) continue;
        const edges = frame.getBoundingClientRect();
        const meant = style.textOverflow === "ellipsis" || style.clipPath !== "none";
        const scrolled = style.overflowY === "auto" && style.overflowX === "auto";
        const across = { ...edges.toJSON(), top: -1e6, bottom: 1e6 };
        const whole = inside(box, style.overflowY === "auto" ? across : edges);
        const leftOut = style.overflowX !== "visible" && !real(shared(box, edges));
        if (!whole && !meant && !scrolled && !leftOut) faults.push(`clipped: ${text}`);
        box = shared(box, edges);
      }
      if (!real(box)) continue;
      if (size < 10) faults.push(`${size}px: ${text}`);
      texts.push({ text, box, element, node, fixed: element.closest(".start, .toast") });
    }
  }

  const ruler = document.createElement("canvas").getContext("2d");
  for (const field of top.querySelectorAll("input[placeholder]:placeholder-shown")) {
    const { font, paddingLeft, paddingRight, textOverflow } = getComputedStyle(field);
    ruler.font = font;
    const room = field.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
    const cut = ruler.measureText(field.placeholder).width > room + 1 && textOverflow !== "ellipsis";
    if (cut && field.checkVisibility()) faults.push(`clipped: ${field.placeholder}`);
  }

  const pawns = [...document.querySelectorAll(".piece .pawn")].map((pawn) => pawn.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && real(shared(a, b));
  texts.forEach((one, at) => {
    for (const other of texts.slice(at + 1)) {
      if (one.node !== other.node && one.fixed === other.fixed && meet(one.box, other.box)) {
        faults.push(`overlap: ${one.text} / ${other.text}`);
      }
    }
    if (!one.element.closest(".figure, .band")) return;
    if (pawns.some((pawn) => meet(one.box, pawn))) faults.push(`token on: ${one.text}`);
  });
  const board = top.querySelector(".tiles");
  for (const name of board?.checkVisibility({ visibilityProperty: true }) ? board.querySelectorAll(".band .tile-name") : []) {
    // Letters reach a little beyond their line. A line that is cut off is a whole line's height.
    const slack = Number.parseFloat(getComputedStyle(name).lineHeight) / 2;
    const whole = name.scrollHeight < name.clientHeight + slack && name.scrollWidth <= name.clientWidth;
    const drawn = texts.some(({ element }) => name.contains(element));
    const within = inside(name.getBoundingClientRect(), name.closest(".tile").getBoundingClientRect());
    // A town's own name may be longer than any tile, and then ends in an ellipsis.
    const overlong = name.textContent.length > 20;
    if (!(whole || overlong) || !drawn || !within) faults.push(`no name: ${name.textContent}`);
  }
  return [...new Set(faults)];
};
