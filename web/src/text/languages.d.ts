declare module "virtual:languages" {
  export type Messages = Record<string, string | import("./packed").Packed>;
  type Load = () => Promise<{ default: Messages }>;
  /** By language tag. The pseudo-language has no name, and so is not offered. */
  const languages: Record<string, { name: string; main: Load; extra: Load }>;
  export default languages;
}
