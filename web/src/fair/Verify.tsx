import { useEffect, useState } from "preact/hooks";
import { ask } from "../api/http";
import { Icon } from "../ui/Icon";
import { type Finding, findingsOf, type Revealed } from "./checks";
import { witnessed } from "./witness";
import "./fair.css";

const MARKS = {
  holds: <Icon name="check" label="Holds" />,
  fails: <Icon name="close" label="Fails" />,
  unknown: <Icon name="chance" label="Not checked" />,
};

/** Recomputes a finished game's dice and decks, here in the browser. */
export default function Verify({ code }: { code: string }) {
  const [record, setRecord] = useState<Revealed | Error | null>(null);
  useEffect(() => {
    ask<Revealed>("GET", `/api/rooms/${code}/record`).then(setRecord, setRecord);
  }, [code]);
  if (!record) return <p role="status">Checking…</p>;
  if (record instanceof Error) return <p role="alert">{record.message}</p>;

  const findings = findingsOf(record, witnessed(code));
  const [verdict, headline] = verdictOf(findings);
  const values = { Fingerprint: record.fairness?.fingerprint, Secret: record.fairness?.secret };
  return (
    <div class="stack verify">
      <p class={`row verdict ${verdict}`} role="status">
        <Icon name="shield" /> {headline}
      </p>
      <ul class="stack">
        {findings.map(({ verdict, text }) => (
          <li key={text} class={verdict}>
            {MARKS[verdict]} {text}
          </li>
        ))}
      </ul>
      <dl>
        {Object.entries({ ...values, Seed: record.seed }).map(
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
        Whoever runs the server could still have read the secret during play. To check without this
        page,{" "}
        <a href={`/api/rooms/${code}/record`} download>
          download the record
        </a>{" "}
        and run <code>passgo verify</code> on it.
      </small>
    </div>
  );
}

function verdictOf(findings: Finding[]): [Finding["verdict"], string] {
  const all = findings.map(({ verdict }) => verdict);
  if (all.includes("fails")) return ["fails", "This game does not check out"];
  if (!all.includes("holds")) return ["unknown", "This game cannot be checked"];
  if (all.includes("unknown")) return ["unknown", "The dice match the record's seed"];
  return ["holds", "The dice were fair"];
}
