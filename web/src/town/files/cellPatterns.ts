// What the cells of a list look like, in the game's four languages. A file need not be in the reader's.

const NAME = "names?|namen|noms?|nombres?|bezeichnung|stra(ß|ss)ennamen?";
const ONE =
  "street|property|deed|title|place|location|stra(ß|ss)e|grundstück|rue|propriété|calle|propiedad";
const MANY = "streets|properties|deeds|stra(ß|ss)en|grundstücke|rues|propriétés|calles|propiedades";
const NEW = "ours?|my|mine|new|own|neu(e[rn]?)?|unsere?|nouveau|nuevo";
const OLD = "old|original|us|alt(er)?|ancien|antiguo";
const WORD = `(${NEW}|${OLD}|space|square|tile|of|the|de|des|la|las|${NAME}|${ONE}|${MANY})`;
const SETS = {
  brown: "brown|purple|braun|lila|marr[oó]n",
  light_blue: "(light|sky)[ _-]?blue|hellblau|bleu (clair|ciel)|azul claro",
  pink: "pink|magenta|rose|violet|rosa",
  orange: "orange|naranja",
  red: "red|rot|rouge|rojo",
  yellow: "yellow|gelb|jaune|amarillo",
  green: "green|grün|vert|verde",
  dark_blue: "(dark[ _-]?)?blue|(dunkel)?blau|bleu( foncé)?|azul( oscuro)?",
  railroad: "station|railroad|bahnh(of|öfe)|gare|estaci(ón|ones)",
  utility: "utility|utilities|werke?|compagnie|compañía",
};
const label = (words: string) => new RegExp(`^\\W*(${words})s?( set| group)?[\\W\\d]*$`, "i");
const SET_LABELS = Object.entries(SETS).map(([set, words]) => [set, label(words)] as const);

/** The set that a cell such as "Light blue:" stands for. */
export const setIn = (text: string) => SET_LABELS.find(([, pattern]) => pattern.test(text))?.[0];
/** "Street" and "New name" are headers, but "New Street" is a street. */
export const HEADER = new RegExp(
  `^(${ONE}|${NEW}|${OLD}|(${WORD}[ _-])*(${NAME}|${MANY})([ _-]${WORD})*):?$`,
  "i",
);
export const NEW_HEADER = new RegExp(`\\b(${NEW})\\b`, "i");
export const OLD_HEADER = new RegExp(`\\b(${OLD})\\b`, "i");
export const TITLE = /^#+ |:$|\b(monopoly|streets|names|edition|(our|my) (own )?(town|board))\b/i;
export const TOTAL = /^((grand |sub)?totals?|sum|summe|gesamt|somme|suma):?$/i;
export const STATION = /station|rail|\bhalt\b|bahnhof|\bgare\b|estaci[oó]n/i;
/** What a spreadsheet makes of "25 May" in a CSV file. */
export const DATE = /^(\d\d?[-.] ?\p{L}{3}|\d{1,4}([-./])\d\d?\2\d{2,4})$/u;
/** A number or a price. */
export const FIGURE =
  /^[-+#(]?(\p{Sc}|[A-Z]{3}|M|kr\.?)? ?\d[\d.,'’ ]*[-:]? ?(\p{Sc}|[A-Z]{3}|M|kr\.?|%)?\)?$/u;
