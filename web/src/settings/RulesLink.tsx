import { siteUrl } from "../lib/basePathAndBuild";
import { DEFAULT_BOARD, PRESETS } from "../protocol/facts";
import type { Settings } from "../protocol/messages";
import { board } from "../text/board";
import { t } from "../text/t";
import { Icon } from "../ui/Icon";
import { inFull, type Rules } from "./rules";

/** The rules as a query: the preset, and whatever differs from it. */
export function queryOf(rules: Settings): string {
  const preset = PRESETS[rules.preset];
  const changed = Object.entries(inFull(rules)).filter(
    ([key, value]) => key === "preset" || value !== preset[key as keyof Settings],
  );
  return new URLSearchParams(changed.map(([key, value]) => [key, String(value)])).toString();
}

export function rulesIn(query: string): Rules {
  const given = new URLSearchParams(query);
  const preset =
    Object.values(PRESETS).find((each) => each.preset === given.get("preset")) ?? PRESETS.standard;
  const read = (usual: unknown, text: string | null) => {
    if (text === null) return usual;
    if (typeof usual === "boolean") return text === "true";
    return typeof usual === "number" ? (/^\d{1,5}$/.test(text) ? Number(text) : usual) : text;
  };
  const entries = Object.entries(preset).map(([key, usual]) => [key, read(usual, given.get(key))]);
  return { ...Object.fromEntries(entries), preset: preset.preset };
}

/** It opens in a tab of its own, so that the reader stays in the room. The hash has the board. */
export function RulesLink(props: { rules: Settings; class: string }) {
  const hash =
    board.value === DEFAULT_BOARD ? "" : `#${encodeURIComponent(JSON.stringify(board.value))}`;
  return (
    <a
      class={props.class}
      href={siteUrl(`/rules?${queryOf(props.rules)}${hash}`)}
      target="_blank"
      rel="noopener"
    >
      <Icon name="book" /> <span class="optional">{t("ui.how_to_play")}</span>
    </a>
  );
}
