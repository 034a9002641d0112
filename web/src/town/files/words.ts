// What the cells of a list look like, in the game's four languages. A file need not be in the reader's.

const NAME =
  "names?|streets?|propert(y|ies)|deeds?|titles?|places?|locations?|" +
  "namen|stra(ß|ss)en?(namen?)?|grundstücke?|bezeichnung|" +
  "noms?|rues?|propriétés?|nombres?|calles?|propiedad(es)?";
const FILLER = "our|my|new|own|space|square|tile|neuer?|nouveau|nuevo|of|the|de|des|la|las";
const NAME_HEADER = new RegExp(`^((${FILLER}|${NAME})[ _-])*(${NAME}):?$`, "i");
const TITLE = /^#+ |:$|\b(monopoly|streets|names|edition|(our|my) (own )?(town|board))\b/i;
const TOTAL = /^((grand |sub)?totals?|sum|summe|gesamt|somme|suma):?$/i;
const FIGURE =
  /^[-+#(]?(\p{Sc}|[A-Z]{3}|M|kr\.?)? ?\d[\d.,'’ ]*-? ?(\p{Sc}|[A-Z]{3}|M|kr\.?|%)?\)?$/u;

/** The header of a column of names, such as "Street name". */
export const isNameHeader = (text: string) => NAME_HEADER.test(text);
export const isTitle = (text: string) => TITLE.test(text);
export const isTotal = (text: string) => TOTAL.test(text);
/** A number or a price. */
export const isFigure = (text: string) => FIGURE.test(text);
