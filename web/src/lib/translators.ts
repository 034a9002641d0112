import { options } from "preact";

/** An element whose text a translator has swapped for nodes of its own. */
interface Swap {
  /** Its children as they were rendered. */
  own: Node[];
  /** The words of its own text nodes, which are blank meanwhile. */
  words: Map<Text, string>;
  /** The translator's nodes. */
  added: Node[];
}

const swaps = new WeakMap<Node, Swap>();
const isText = (node: Node) => node instanceof Text;

/**
 * A page translator replaces text nodes, and Preact would go on updating the ones that it removed.
 * So those are put back, blank. When Preact next changes their element the translation is dropped,
 * and the translator finds the new words.
 */
export function outliveTranslators(root: Node): void {
  const observer = new MutationObserver(afterOthers);
  function afterOthers(records: MutationRecord[]): void {
    for (const [parent, changes] of byParent(records)) {
      // A signal writes to its text node without a render.
      if (changes.every(({ type }) => type === "characterData")) dropTranslation(parent, changes);
      else keepOwnText(parent, changes);
    }
    observer.takeRecords();
  }
  observer.observe(root, { subtree: true, childList: true, characterDataOldValue: true });
  options.debounceRendering = (render) =>
    queueMicrotask(() => {
      afterOthers(observer.takeRecords());
      render();
      for (const [parent, changes] of byParent(observer.takeRecords())) {
        dropTranslation(parent, changes);
      }
      observer.takeRecords();
    });
}

function byParent(records: MutationRecord[]): Map<Element, MutationRecord[]> {
  const groups = new Map<Element, MutationRecord[]>();
  for (const record of records) {
    const { target } = record;
    const parent = isText(target) ? target.parentElement : (target as Element);
    if (parent) groups.get(parent)?.push(record) ?? groups.set(parent, [record]);
  }
  return groups;
}

function keepOwnText(parent: Element, changes: MutationRecord[]): void {
  const swap = swaps.get(parent) ?? swapIn(parent, changes);
  if (!swap) return;
  swaps.set(parent, swap);
  swap.added = [...parent.childNodes].filter((node) => !swap.own.includes(node));
  let whole = true;
  swap.own.forEach((node, at) => {
    if (node.parentNode === parent) return;
    if (isText(node)) node.data = "";
    else whole = false;
    parent.insertBefore(node, at ? swap.own[at - 1].nextSibling : parent.firstChild);
  });
  // A copy of an element cannot be kept up to date, so such a sentence stays as it was written.
  if (!whole) parent.setAttribute("translate", "no");
  if (!whole || !swap.added.length) dropTranslation(parent, []);
}

/** Undoes the changes on paper, to find what the element held. Null if they removed no text. */
function swapIn(parent: Element, changes: MutationRecord[]): Swap | null {
  if (!changes.some(({ removedNodes }) => [...removedNodes].some(isText))) return null;
  let own: Node[] = [...parent.childNodes];
  for (const { addedNodes, removedNodes, previousSibling } of changes.toReversed()) {
    own = own.filter((node) => ![...addedNodes].includes(node));
    own.splice(own.indexOf(previousSibling as Node) + 1, 0, ...removedNodes);
  }
  const wordsOf = (text: Text) => changes.find(({ target }) => target === text)?.oldValue;
  const words = new Map(own.filter(isText).map((text) => [text, wordsOf(text) ?? text.data]));
  return { own, words, added: [] };
}

function dropTranslation(parent: Element, changes: MutationRecord[]): void {
  const swap = swaps.get(parent);
  if (!swap) return;
  swaps.delete(parent);
  for (const node of swap.added) node.parentNode?.removeChild(node);
  for (const [text, words] of swap.words) {
    if (!changes.some(({ target }) => target === text)) text.data = words;
  }
  // Another language may have put the names in another order.
  if (changes.some(({ type }) => type === "childList")) return;
  swap.own.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at]);
  });
}
