// Counts the changes to the files and folders that a page has read. It looks only when it is asked.
import { stat } from 'node:fs/promises';

const stampOf = (path: string) =>
  stat(path).then(
    ({ ctimeMs, size }) => `${ctimeMs} ${size}`,
    () => 'absent',
  );

export class Changes {
  private readonly stamps = new Map<string, string>();
  private seen = 0;

  async watch(path: string): Promise<void> {
    if (!this.stamps.has(path)) this.stamps.set(path, await stampOf(path));
  }

  async count(): Promise<number> {
    for (const [path, before] of this.stamps) {
      const now = await stampOf(path);
      this.stamps.set(path, now);
      if (now !== before) this.seen++;
    }
    return this.seen;
  }
}
