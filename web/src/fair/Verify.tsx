import { useEffect, useState } from "preact/hooks";
import { ask } from "../api/http";
import { siteUrl } from "../lib/basePathAndBuild";
import { t, tx } from "../text/t";
import { Icon } from "../ui/Icon";
import { type Finding, findingsOf, type Revealed } from "./checks";
import { witnessed } from "./diceEvidence";
import "./fair.css";

const MARKS = { holds: "check", fails: "close", unknown: "chance" } as const;

/** Recomputes a finished game's dice and decks, here in the browser. */
export default function Verify({ code }: { code: string }) {
  const [record, setRecord] = useState<Revealed | Error | null>(null);
  useEffect(() => {
    ask<Revealed>("GET", `/api/rooms/${code}/record`).then(setRecord, setRecord);
  }, [code]);
  if (!record) return <p role="status">{t("fair.checking")}</p>;
  if (record instanceof Error) return <p role="alert">{record.message}</p>;

  const findings = findingsOf(record, witnessed(code));
  const [verdict, headline] = verdictOf(findings);
  const values = [
    [t("verify.fingerprint"), record.fairness?.fingerprint],
    [t("verify.secret"), record.fairness?.secret],
    [t("verify.seed"), record.seed],
  ];
  return (
    <div class="stack verify">
      <p class={`row verdict ${verdict}`} role="status">
        <Icon name={verdict === "holds" ? "shield" : MARKS[verdict]} /> {headline}
      </p>
      <ul class="stack">
        {findings.map(({ verdict, text }) => (
          <li key={text} class={verdict}>
            <Icon name={MARKS[verdict]} label={t(`verify.mark.${verdict}`)} /> {text}
          </li>
        ))}
      </ul>
      <dl>
        {values.map(
          ([name, value]) =>
            value && (
              <div key={name}>
                <dt class="eyebrow">{name}</dt>
                <dd class="hash">{value}</dd>
              </div>
            ),
        )}
      </dl>
      <small class="muted">
        {tx("verify.limits", { command: <code>passgo verify</code> })}{" "}
        <a href={siteUrl(`/api/rooms/${code}/record`)} download>
          {t("verify.download")}
        </a>
      </small>
    </div>
  );
}

function verdictOf(findings: Finding[]): [Finding["verdict"], string] {
  const all = findings.map(({ verdict }) => verdict);
  if (all.includes("fails")) return ["fails", t("verify.failed")];
  if (!all.includes("holds")) return ["unknown", t("verify.impossible")];
  if (all.includes("unknown")) return ["unknown", t("verify.partly")];
  return ["holds", t("verify.fair")];
}
