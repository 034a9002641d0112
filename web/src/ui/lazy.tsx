import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { meet } from "../api/http";
import { reloadIfStale } from "../lib/basePathAndBuild";
import { loadExtraMessages } from "../text/language";
import { t } from "../text/t";
import { MessagePage } from "./MessagePage";

/** A component that is fetched, with its messages, only when it is first shown. */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  meanwhile: (failed: boolean) => ComponentChildren,
) {
  return (props: Props) => {
    const [loaded, setLoaded] = useState<{ default: ComponentType<Props> } | "failed" | null>(null);
    useEffect(() => {
      Promise.all([load(), loadExtraMessages()]).then(
        ([part]) => setLoaded(part),
        () => {
          setLoaded("failed");
          // An upgrade removes the old files.
          meet().then(reloadIfStale, () => {});
        },
      );
    }, []);
    return loaded && loaded !== "failed" ? <loaded.default {...props} /> : meanwhile(!!loaded);
  };
}

/** A part of a screen, which takes no room until it has come. */
export function lazyPart<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
) {
  return lazy(load, (failed) => failed && <p>{t("ui.not_loaded")}</p>);
}

export function lazyPage<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
) {
  return lazy(load, (failed) =>
    failed ? (
      <MessagePage title={t("ui.not_loaded_title")} text={t("ui.not_loaded")} />
    ) : (
      <MessagePage />
    ),
  );
}
