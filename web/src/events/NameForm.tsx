import { useRef, useState } from "preact/hooks";
import { Button } from "../ui/Button";

interface Props {
  label: string;
  verb: string;
  name?: string;
  /** It looks like a name, so it is sent if none is typed. */
  placeholder?: string;
  onSend: (name: string) => Promise<unknown>;
}

/** A name and one button. It sends once at a time, and keeps what was typed if that is refused. */
export function NameForm({ label, verb, name = "", placeholder, onSend }: Props) {
  const [typed, setTyped] = useState(name);
  const sending = useRef(false);
  const send = async (event: Event) => {
    event.preventDefault();
    if (sending.current) return;
    sending.current = true;
    await onSend(typed.trim() ? typed : (placeholder ?? typed));
    sending.current = false;
  };
  return (
    <form class="stack name-form" onSubmit={send}>
      <label>
        <b>{label}</b>
        <input
          class="field"
          dir="auto"
          autocomplete="off"
          required={!placeholder}
          placeholder={placeholder}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <Button submit tone="main">
        {verb}
      </Button>
    </form>
  );
}
