/** Every choice of one simulated discussion, from one seed (mulberry32). */
export class Dice {
  constructor(private seed: number) {}

  private next() {
    this.seed = (this.seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.seed ^ (this.seed >>> 15), 1 | this.seed);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  below(count) {
    return Math.floor(this.next() * count);
  }

  chance(share) {
    return this.next() < share;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  /** From none to `most` things. */
  some(most, make) {
    return Array.from({ length: this.below(most + 1) }, (_, index) => make(index));
  }
}
