import type { ComponentChildren } from "preact";
import { HomeLink } from "../ui/Logo";
import { PreferencesButton } from "../ui/Preferences";

interface Props {
  title: string;
  subtitle: string;
  /** Beside the preferences. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Frame({ title, subtitle, tools, children }: Props) {
  return (
    <div class="page tournament">
      <header class="masthead row">
        <HomeLink />
        {tools}
        <PreferencesButton />
      </header>
      <main class="stack">
        <div>
          <h1>
            <bdi>{title}</bdi>
          </h1>
          <p class="muted">{subtitle}</p>
        </div>
        {children}
      </main>
    </div>
  );
}
