import { signal } from "@preact/signals";

interface Change {
  key: string;
  value: unknown;
  taken: Promise<boolean>;
}

/** Changes that are sent and not yet shown. A second quick change builds on the first. */
export class Pending {
  private readonly changes = signal<Change[]>([]);

  /** The newest value asked for, or else the server's. */
  value<T>(key: string, saved: T): T {
    const change = this.changes.value.findLast((each) => each.key === key);
    return change ? (change.value as T) : saved;
  }

  async hold(key: string, value: unknown, taken: Promise<boolean>): Promise<void> {
    const change = { key, value, taken };
    this.changes.value = [...this.changes.value, change];
    await taken;
    this.changes.value = this.changes.value.filter((each) => each !== change);
  }

  /** Waits for the changes on their way. False if one was refused. */
  async allTaken(): Promise<boolean> {
    return (await Promise.all(this.changes.value.map(({ taken }) => taken))).every(Boolean);
  }
}
