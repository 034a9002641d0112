import type { Choices } from "./fields";

interface Props<Tab> {
  tabs: Choices<Tab>;
  open: Tab;
  onOpen: (tab: Tab) => void;
  badges?: Record<string, number>;
}

export function Tabs<Tab extends string>({ tabs, open, onOpen, badges = {} }: Props<Tab>) {
  return (
    <div class="tabs">
      {tabs.map(([tab, text]) => (
        <button key={tab} type="button" aria-pressed={tab === open} onClick={() => onOpen(tab)}>
          {text} {badges[tab] > 0 && <span class="badge">{badges[tab]}</span>}
        </button>
      ))}
    </div>
  );
}
