import { useRef } from "preact/hooks";
import { toast } from "../app/toast";
import { Button } from "./Button";

export function CopyField({ says, text }: { says: string; text: string }) {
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
        aria-label={says}
        readOnly
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Button icon="link" says={`Copy ${says.toLowerCase()}`} onClick={copy}>
        Copy
      </Button>
    </div>
  );
}
