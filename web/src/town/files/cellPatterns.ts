// What the cells of a list look like, in the game's four languages. A file need not be in the reader's.

const NAME = "names?|namen|noms?|nombres?|bezeichnung|stra(ß|ss)ennamen?";
const ONE =
  "street|property|deed|title|place|location|stra(ß|ss)e|grundstück|rue|propriété|calle|propiedad";
const MANY = "streets|properties|deeds|stra(ß|ss)en|grundstücke|rues|propriétés|calles|propiedades";
const FILLER = "our|my|new|own|us|space|square|tile|neue[rn]?|nouveau|nuevo|of|the|de|des|la|las";
const WORD = `(${FILLER}|${NAME}|${ONE}|${MANY})`;
/** "Street" and "New name" are headers, but "New Street" is a street. */
const NAME_HEADER = new RegExp(`^(${ONE}|(${WORD}[ _-])*(${NAME}|${MANY})([ _-]${WORD})*):?$`, "i");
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
