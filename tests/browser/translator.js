// Does to the page what Chrome's translator does, into capitals. Each run of text nodes becomes one
// <font>, and new text is translated when it appears. With `backward`, the language has another
// word order, so the elements within a sentence change places.
(backward) => {
  const translate = (parent) => {
    if (parent.closest("font, svg, select, [translate=no]")) return;
    let translated = false;
    for (const text of [...parent.childNodes]) {
      if (!(text instanceof Text) || !text.parentNode || !text.data.trim()) continue;
      while (text.nextSibling instanceof Text) {
        text.data += text.nextSibling.data;
        text.nextSibling.remove();
      }
      const font = document.createElement("font");
      font.append(document.createElement("font"));
      font.firstChild.append(text.data.toUpperCase());
      text.replaceWith(font);
      translated = true;
    }
    const names = parent.querySelectorAll(":scope > bdi");
    if (backward && translated && names.length > 1) names[0].before(names[1]);
  };
  const translateAll = () => {
    for (const element of document.body.querySelectorAll("*")) translate(element);
  };
  let timer;
  const watcher = new MutationObserver(() => {
    timer ??= setTimeout(() => {
      timer = undefined;
      translateAll();
    }, 20);
  });
  watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
  translateAll();
};
