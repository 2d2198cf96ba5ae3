import { createHash } from 'node:crypto'

/** The same choices for the same seed. How the processes then interleave is up to the machine. */
export class Random {
  private drawn = 0

  constructor(private readonly seed: string) {}

  below(limit: number): number {
    return createHash('sha256').update(`${this.seed}/${this.drawn++}`).digest().readUInt32BE() % limit
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)]!
  }
}
