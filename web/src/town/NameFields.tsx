import { useId, useMemo, useState } from "preact/hooks";
import { setOf } from "../board/spaces";
import { prefs } from "../lib/prefs";
import { layout } from "../lib/screen";
import { spaceName } from "../text/board";
import { language } from "../text/language";
import { isolated, t } from "../text/t";
import { Select } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { currencyChoices } from "./currencies";
import { type Draft, moved } from "./draft";
import { DEEDS, faultOf } from "./names";
import { useMoving } from "./useMoving";

interface Props {
  draft: Draft;
  onChange: (draft: Draft) => void;
}

/** The town's name and currency. */
export function FactFields({ draft, onChange }: Props) {
  const currencies = useMemo(
    () => currencyChoices(draft.currency),
    [draft.currency, language.value],
  );
  return (
    <div class="town-facts">
      <div>
        <b aria-hidden="true">{t("town.name")}</b>
        <Field
          label={t("town.name")}
          value={draft.name}
          onInput={(name) => onChange({ ...draft, name })}
        />
      </div>
      <div>
        <b aria-hidden="true">{t("town.currency")}</b>
        <Select
          label={t("town.currency")}
          choices={currencies}
          value={draft.currency}
          onChange={(currency) => onChange({ ...draft, currency })}
        />
      </div>
      {prefs.value.sign && (
        <small class="muted">{t("town.own_sign", { sign: prefs.value.sign })}</small>
      )}
    </div>
  );
}

/** A field for each deed, beside the name that it replaces. */
export function NameFields({
  draft,
  onChange,
  onVisit,
}: Props & { onVisit: (deed: number) => void }) {
  const [said, setSaid] = useState("");
  const oldName = (deed: number) => isolated(spaceName(deed, draft.base));
  const newName = (deed: number) => isolated(draft.spaces[deed] || spaceName(deed, draft.base));
  const { held, over, gripOf } = useMoving((from, to) => {
    onChange({ ...draft, spaces: moved(draft.spaces, from, to) });
    onVisit(to);
    setSaid(draft.spaces[from] ? t("town.moved", { name: newName(from), old: oldName(to) }) : "");
  });
  const gripLabel = (deed: number) =>
    held === null || held === deed
      ? t("town.move", { name: newName(deed) })
      : t("town.put", { name: newName(held), old: oldName(deed) });
  return (
    <>
      <ol class="deed-names editable" aria-label={t("town.names")}>
        {DEEDS.map((deed) => (
          <li
            key={deed}
            class={`row ${deed === held ? "held" : deed === over ? "over" : ""}`}
            data-set={setOf(deed)}
            data-deed={deed}
            onFocusIn={({ currentTarget: row, target }) => {
              onVisit(deed);
              // Right under the board, both stay clear of a phone's keyboard.
              if (layout.value === "tall" && target instanceof HTMLInputElement) {
                row.scrollIntoView({ block: "start" });
              }
            }}
          >
            <bdi class="old-name" aria-hidden="true">
              {spaceName(deed, draft.base)}
            </bdi>
            <Field
              label={t("town.deed", { name: spaceName(deed, draft.base) })}
              placeholder={deed === DEEDS[0] ? t("town.new_name") : undefined}
              value={draft.spaces[deed] ?? ""}
              onInput={(name) => onChange({ ...draft, spaces: { ...draft.spaces, [deed]: name } })}
            />
            <button
              type="button"
              class="grip"
              aria-label={gripLabel(deed)}
              aria-pressed={deed === held}
              {...gripOf(deed)}
            >
              <Icon name={held === null || held === deed ? "menu" : "left"} />
            </button>
          </li>
        ))}
      </ol>
      <small class="muted" role="status">
        {said || t("town.move_help")}
      </small>
    </>
  );
}

/** It has no `maxlength`, which would cut a pasted name without a word. */
function Field(props: {
  label: string;
  placeholder?: string;
  value: string;
  onInput: (value: string) => void;
}) {
  const id = useId();
  const fault = faultOf(props.value);
  return (
    <div class="grow">
      <input
        class="field"
        dir="auto"
        autocomplete="off"
        autocapitalize="words"
        enterkeyhint="next"
        spellcheck={false}
        aria-label={props.label}
        aria-invalid={!!fault}
        aria-describedby={fault ? id : undefined}
        placeholder={props.placeholder}
        value={props.value}
        onInput={(event) => props.onInput(event.currentTarget.value)}
        onKeyDown={(event) =>
          event.key === "Enter" && !event.isComposing && next(event.currentTarget)
        }
      />
      {fault && (
        <small id={id} class="loss" role="alert">
          {fault}
        </small>
      )}
    </div>
  );
}

function next(field: HTMLInputElement): void {
  const fields = [
    ...(field.closest(".scroller")?.querySelectorAll<HTMLInputElement>("input.field") ?? []),
  ];
  const following = fields[fields.indexOf(field) + 1];
  following?.focus();
  following?.select();
}
