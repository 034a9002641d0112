import { DEFAULT_BOARD, EDITIONS } from "../protocol/facts";

/** Countries with several languages, where the language picks the edition. */
const MULTILINGUAL = ["CH", "BE", "LU"];

const editionIn = (region = "") =>
  Object.keys(EDITIONS).find((id) => EDITIONS[id].regions.includes(region));

/** Some systems report tags such as "en-US@posix", on which `Intl` throws. */
function parsed(tag: string): Intl.Locale[] {
  try {
    return [new Intl.Locale(tag)];
  } catch {
    return [];
  }
}

/** The edition of the browser's country, or else of the country that its language comes from. */
export function regionalEdition(tags: readonly string[]): string {
  const locales = tags.flatMap(parsed);
  const editions = locales.flatMap(({ language }) => {
    const region = locales.find((each) => each.language === language && each.region)?.region;
    const byLanguage = editionIn(new Intl.Locale(language).maximize().region);
    const speaks = MULTILINGUAL.includes(region ?? "") && byLanguage !== DEFAULT_BOARD;
    return [speaks && byLanguage, editionIn(region), byLanguage];
  });
  return editions.find(Boolean) || DEFAULT_BOARD;
}
