import { useRef, useState } from "preact/hooks";
import { givePassword, passwordAsked } from "../api/http";
import { t } from "../text/t";
import { Button } from "./Button";
import { Sheet } from "./Sheet";

export function PasswordForm() {
  const [typed, setTyped] = useState("");
  const [error, setError] = useState("");
  const sending = useRef(false);
  const send = async (event: Event) => {
    event.preventDefault();
    if (sending.current) return;
    sending.current = true;
    setError("");
    await givePassword(typed).catch((error: Error) => setError(error.message));
    sending.current = false;
  };
  return (
    <form class="stack" onSubmit={send}>
      <p>{t("password.help")}</p>
      <div class="row">
        <input
          class="field grow"
          type="password"
          aria-label={t("password.label")}
          placeholder={t("password.label")}
          autocomplete="current-password"
          required
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Button submit tone="main" icon="key">
          {t("password.enter")}
        </Button>
      </div>
      {error && (
        <p class="warning" role="alert">
          {error}
        </p>
      )}
    </form>
  );
}

/** Opens when a request needs the password, which is then sent again. */
export function PasswordSheet() {
  const answer = passwordAsked.value;
  return (
    answer && (
      <Sheet title={t("password.title")} onClose={() => answer(false)}>
        <PasswordForm />
      </Sheet>
    )
  );
}
