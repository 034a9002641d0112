declare module "virtual:languages" {
  import type { MessageFormatElement } from "@formatjs/icu-messageformat-parser";

  export type Messages = Record<string, string | MessageFormatElement[]>;
  /** By language tag. The pseudo-language has no name, and so is not offered. */
  const languages: Record<string, { name: string; load(): Promise<{ default: Messages }> }>;
  export default languages;
}
