import type { ComponentChildren } from "preact";
import { siteUrl } from "../lib/basePathAndBuild";
import { t } from "../text/t";
import { Logo } from "./Logo";

/** A page with one thing to say. With no title, it is the page that is still loading. */
export function MessagePage(props: {
  title?: string;
  text?: string;
  children?: ComponentChildren;
}) {
  if (!props.title) {
    return (
      <main class="centred message loading" aria-busy="true">
        <h1>
          <Logo />
        </h1>
      </main>
    );
  }
  return (
    <main class="centred message">
      <Logo />
      <div class="panel stack">
        <h1>{props.title}</h1>
        <p>{props.text}</p>
        {props.children}
        <a class="button plain" href={siteUrl("/")}>
          {t("ui.home")}
        </a>
      </div>
    </main>
  );
}
