import { useRef } from "preact/hooks";
import { toast } from "../lib/toast";
import { t } from "../text/t";
import { Button } from "./Button";

export function CopyField({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      toast(t("ui.copied"));
    } catch {
      // Plain HTTP has no clipboard API.
      toast(document.execCommand("copy") ? t("ui.copied") : t("ui.copy_by_hand"));
    }
  };
  return (
    <div class="row">
      <input
        ref={field}
        class="field grow"
        aria-label={label}
        readOnly
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Button icon="link" label={t("ui.copy_named", { what: label })} onClick={copy}>
        {t("ui.copy")}
      </Button>
    </div>
  );
}
