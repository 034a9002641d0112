import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";

export const NOT_LOADED = "This did not load. Check your connection, then reload the page.";

/** A component that is fetched only when it is first shown. */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  meanwhile: (failed: boolean) => ComponentChildren,
) {
  return (props: Props) => {
    const [loaded, setLoaded] = useState<{ default: ComponentType<Props> } | "failed" | null>(null);
    useEffect(() => void load().then(setLoaded, () => setLoaded("failed")), []);
    return loaded && loaded !== "failed" ? <loaded.default {...props} /> : meanwhile(!!loaded);
  };
}
