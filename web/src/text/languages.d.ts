declare module "virtual:languages" {
  import type { MessageFormatElement } from "@formatjs/icu-messageformat-parser";

  export type Messages = Record<string, string | MessageFormatElement[]>;
  type Load = () => Promise<{ default: Messages }>;
  /** By language tag. The pseudo-language has no name, and so is not offered. */
  const languages: Record<string, { name: string; main: Load; extra: Load }>;
  export default languages;
}
