import type { ComponentChildren } from "preact";
import "./tally.css";

/** A table of numbers. Its children are the rows, each headed by a name. */
export function NumberTable({
  columns,
  children,
}: {
  columns: string[];
  children: ComponentChildren;
}) {
  return (
    <table class="tally">
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column} scope="col" class="eyebrow">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
