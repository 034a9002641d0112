// Lists what a screenshot of the table shows to be unpainted or unreadable.
// With `only`, it checks just that those parts show their set's colour.
async ([screenshot, only]) => {
  const png = Uint8Array.from(atob(screenshot), (letter) => letter.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([png]));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: picture.width,
    height: picture.height,
  });
  const paper = canvas.getContext("2d", { willReadFrequently: true });
  paper.drawImage(picture, 0, 0);
  const pixelsIn = ({ x, y, width, height }) => {
    const box = [x, y, width, height].map((length) => Math.round(length * devicePixelRatio));
    const { data } = paper.getImageData(...box);
    return Array.from({ length: data.length / 4 }, (_, at) => data.slice(4 * at, 4 * at + 3));
  };
  const channelsOf = (colour) => {
    paper.fillStyle = colour;
    return paper.fillStyle.match(/\w\w/g).map((hex) => Number.parseInt(hex, 16));
  };
  const lightOf = (pixel) => {
    const [red, green, blue] = [...pixel].map((channel) => (channel / 255) ** 2.2);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const faults = [];
  const each = (selector, check) => {
    const parts = [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
    if (!parts.length) faults.push(`there is no ${selector}`);
    parts.forEach(check);
  };
  const shows = (property, share) => (part) => {
    const colour = channelsOf(getComputedStyle(part).getPropertyValue(property));
    const pixels = pixelsIn(part.getBoundingClientRect());
    const near = pixels.filter((pixel) => colour.every((c, at) => Math.abs(c - pixel[at]) < 32));
    if (near.length < share * pixels.length) {
      faults.push(`no ${property}: ${part.getAttribute("class")} ${Object.values(part.dataset)}`);
    }
  };

  if (only) {
    each(only, shows("--set", 0.5));
    return faults;
  }
  each(".tile[data-set]:not([data-set=railroad], [data-set=utility])", shows("--set", 0.05));
  each(".piece .pawn", shows("--player", 0.05));
  each(".cash, .main-action, .tool:not([aria-disabled]), .status p, .tile-name", (part) => {
    const words = document.createRange();
    words.selectNodeContents(part);
    const box = words.getBoundingClientRect();
    if (box.width < 2 || box.height < 2) return;
    const lights = pixelsIn(box).map(lightOf);
    if (Math.max(...lights) / Math.min(...lights) < 3) faults.push(`faint: ${part.textContent}`);
  });
  return faults;
};
