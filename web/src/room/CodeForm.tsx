import { useEffect, useRef, useState } from "preact/hooks";
import { pageOf, screenOf } from "../lib/codes";
import { navigate, path } from "../lib/router";
import { toast } from "../lib/toast";
import { t } from "../text/t";
import { Button } from "../ui/Button";

/** Goes to a room by its code or link. With `tv`, as its big screen. */
export function CodeForm({ tv, code = "" }: { tv?: boolean; code?: string }) {
  const [typed, setTyped] = useState(code);
  const field = useRef<HTMLInputElement>(null);
  // A TV's remote is slow to move the focus with.
  useEffect(() => void (tv && field.current?.focus()), [tv]);
  const go = (event: Event) => {
    event.preventDefault();
    const page = tv ? screenOf(typed) : pageOf(typed);
    if (!page) toast(t("home.no_code"));
    else if (page === path.value) location.reload();
    else navigate(page);
  };
  return (
    <form class="row code-form" onSubmit={go}>
      <input
        ref={field}
        class="field grow"
        aria-label={t("home.code")}
        placeholder={t("home.code_short")}
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Button submit tone={tv ? "main" : "plain"}>
        {tv ? t("tv.show") : t("home.join")}
      </Button>
    </form>
  );
}
