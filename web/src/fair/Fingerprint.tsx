import { t } from "../text/t";
export function Fingerprint({ fingerprint }: { fingerprint: string | null }) {
  if (!fingerprint) return null;
  return (
    <div class="stack">
      <small class="muted">{t("fair.help")}</small>
      <p class="hash">{fingerprint}</p>
    </div>
  );
}
