import { useState } from "preact/hooks";
import { DEFAULT_BOARD, EDITIONS } from "../protocol/facts";
import { type Board, boardName } from "../text/board";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { lazy } from "../ui/lazy";
import { Sheet } from "../ui/Sheet";
import { ownTown, rememberBoard } from "./choice";
import { regionalEdition } from "./region";
import "./picker.css";

const meanwhile = (failed: boolean) => (
  <p role="status">{t(failed ? "ui.not_loaded" : "picker.loading")}</p>
);
const Editor = lazy(() => import("./Editor"), meanwhile);
const Viewer = lazy(() => import("./Viewer"), meanwhile);

/** The host's choice of board, which this browser remembers. */
export function Picker(props: { value: Board; onChange?: (board: Board) => unknown }) {
  const { value } = props;
  const [editing, setEditing] = useState(false);
  const choose = (board: Board) => {
    setEditing(false);
    rememberBoard(board);
    return props.onChange?.(board);
  };
  const town = typeof value === "string" ? ownTown.value : value;
  const boards = [...Object.keys(EDITIONS), ...(town ? [town] : [])];
  const regional = regionalEdition(navigator.languages);
  return (
    <div class="board-picker row wrap">
      <Select
        label={t("setting.board")}
        choices={boards.map((board) => [board, boardName(board)] as const)}
        value={value}
        onChange={choose}
      />
      <Button small icon="house" onClick={() => setEditing(true)}>
        {t("picker.own")}
      </Button>
      {value !== town && ![value, DEFAULT_BOARD].includes(regional) && (
        <Button small icon="flag" onClick={() => choose(regional)}>
          {t("picker.regional", { name: boardName(regional) })}
        </Button>
      )}
      {editing && (
        <Sheet title={t("picker.own")} onClose={() => setEditing(false)}>
          <Editor from={town ?? value} onUse={choose} />
        </Sheet>
      )}
    </div>
  );
}

/** The same, for those who cannot change it. */
export function Picked({ value }: { value: Board }) {
  const [open, setOpen] = useState(false);
  const name = <bdi>{boardName(value)}</bdi>;
  return (
    <div class="board-picker row wrap">
      <b>{name}</b>
      <Button small icon="eye" onClick={() => setOpen(true)}>
        {t("picker.see")}
      </Button>
      {open && (
        <Sheet title={name} onClose={() => setOpen(false)}>
          <Viewer board={value} />
        </Sheet>
      )}
    </div>
  );
}
