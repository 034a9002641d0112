import { useRef } from "preact/hooks";
import { toast } from "../lib/toast";
import { Button } from "./Button";

export function CopyField({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      toast("Copied.");
    } catch {
      // Plain HTTP has no clipboard API.
      toast(document.execCommand("copy") ? "Copied." : "The link is selected: copy it now.");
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
      <Button icon="link" label={`Copy ${label.toLowerCase()}`} onClick={copy}>
        Copy
      </Button>
    </div>
  );
}
