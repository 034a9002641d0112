import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useDismiss } from "../lib/router";
import { layout } from "../lib/screen";
import { toasted } from "../lib/toast";
import { t } from "../text/t";
import { Button } from "./Button";

const openSheets = signal<string[]>([]);

/** An open sheet makes the rest of the page inert, so the topmost one shows the toast. */
export function Toast({ within }: { within?: string }) {
  const topmost = openSheets.value.at(-1) === within;
  return (
    <div class="toast" role="alert">
      {topmost && toasted.value && <p key={toasted.value}>{toasted.value}</p>}
    </div>
  );
}

interface Props {
  title: ComponentChildren;
  onClose: () => void;
  /** Leave the board behind it undimmed. */
  clear?: boolean;
  /** Take the whole screen. */
  full?: boolean;
  children: ComponentChildren;
}

/** Rises from the bottom of a phone, and is a dialog on a desktop. */
export function Sheet({ title, onClose, clear, full, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const pressedOutside = useRef(false);
  const id = useId();
  useDismiss(onClose);
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown?.showModal();
    openSheets.value = [...openSheets.value, id];
    return () => {
      // Closing gives the focus back to whatever opened the sheet.
      shown?.close();
      openSheets.value = openSheets.value.filter((other) => other !== id);
    };
  }, [id]);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a dialog by itself
    <dialog
      ref={dialog}
      class={`sheet ${layout.value} ${clear ? "clear" : ""} ${full ? "full" : ""}`}
      aria-labelledby={id}
      onClose={(event) =>
        event.target === dialog.current && event.currentTarget.isConnected && onClose()
      }
      onPointerDown={(event) => {
        pressedOutside.current = event.target === dialog.current;
      }}
      onClick={(event) => pressedOutside.current && event.target === dialog.current && onClose()}
    >
      <div class="sheet-head row">
        <h2 id={id} class="grow">
          {title}
        </h2>
        <Button tone="quiet" icon="close" label={t("ui.close")} onClick={onClose} />
      </div>
      <div class="sheet-body">{children}</div>
      <Toast within={id} />
    </dialog>
  );
}
