import { useId, useMemo } from "preact/hooks";
import { setOf } from "../board/spaces";
import { prefs } from "../lib/prefs";
import { layout } from "../lib/screen";
import { DEFAULT_BOARD, SPACES } from "../protocol/facts";
import type { Town } from "../protocol/messages";
import { spaceName } from "../text/board";
import { language } from "../text/language";
import { t } from "../text/t";
import { Select } from "../ui/fields";
import { currencyChoices, priceIn } from "./currencies";
import { DEEDS, faultOf } from "./names";

interface Props {
  town: Town;
  onChange: (town: Town) => void;
  onVisit: (deed: number) => void;
  /** A whole list was pasted into one field. */
  onList: (text: string) => void;
}

/** The town's name and currency, and a field for each deed. */
export function NameFields({ town, onChange, onVisit, onList }: Props) {
  const price = priceIn(town.currency);
  const currencies = useMemo(() => currencyChoices(town.currency), [town.currency, language.value]);
  const paste = (event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.trim().split(/[\n\t;,]/).length < 10) return;
    event.preventDefault();
    onList(text);
  };
  return (
    <div class="scroller stack" onPaste={paste}>
      <div class="town-facts">
        <div>
          <b aria-hidden="true">{t("town.name")}</b>
          <Field
            label={t("town.name")}
            value={town.name}
            onInput={(name) => onChange({ ...town, name })}
          />
        </div>
        <div>
          <b aria-hidden="true">{t("town.currency")}</b>
          <Select
            label={t("town.currency")}
            choices={currencies}
            value={town.currency}
            onChange={(currency) => onChange({ ...town, currency })}
          />
        </div>
      </div>
      {prefs.value.sign && (
        <small class="muted">{t("town.own_sign", { sign: prefs.value.sign })}</small>
      )}
      <ol class="deed-names" aria-label={t("town.names")}>
        {DEEDS.map((deed) => (
          <li
            key={deed}
            class="row"
            data-set={setOf(deed)}
            data-deed={deed}
            onFocusIn={({ currentTarget: row }) => {
              onVisit(deed);
              // Right under the board, both stay clear of a phone's keyboard.
              if (layout.value === "tall") row.scrollIntoView({ block: "start" });
            }}
          >
            <Field
              label={t("town.deed", { name: spaceName(deed, DEFAULT_BOARD) })}
              placeholder={spaceName(deed, DEFAULT_BOARD)}
              value={town.spaces[deed] ?? ""}
              onInput={(name) => onChange({ ...town, spaces: { ...town.spaces, [deed]: name } })}
            />
            <small class="muted">{price(SPACES[deed].price)}</small>
          </li>
        ))}
      </ol>
    </div>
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
  const fields = [...(field.closest(".scroller")?.querySelectorAll("input") ?? [])];
  const following = fields[fields.indexOf(field) + 1];
  following?.focus();
  following?.select();
}
