// Lists the words on the page that are plain ASCII. In the pseudo-language no word of ours is.
(known) => {
  const wordsOf = (text) => text.replaceAll("\u00ad", "").match(/[\p{L}\d]+/gu) ?? [];
  const theirs = document.querySelectorAll("bdi, code, .code, .hash, .logo, textarea, time");
  const typed = [...theirs].map((part) => part.textContent).join(" ");
  const allowed = new Set(wordsOf(`${known} ${typed}`));
  const texts = [document.title];
  const walker = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(walker.currentNode.data);
  for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt"]) {
    for (const part of document.querySelectorAll(`[${name}]`)) texts.push(part.getAttribute(name));
  }
  // The browser names the currencies, and to it the pseudo-language is English.
  const currency = (text) => /\([A-Z]{3}\)$/.test(text);
  const english = (word) => /^[A-Za-z][a-z]+$/.test(word) && !allowed.has(word);
  const unnamed = (text) => text.replace(/\u2068.*?\u2069/g, "");
  return [...new Set(texts.filter((text) => !currency(text) && wordsOf(unnamed(text)).some(english)))];
};
