/** A row of numbers, each under its name. */
export function Figures({ figures }: { figures: Record<string, string | number> }) {
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}
