type HostArray = Int32Array | Float32Array;

/** The latest uploads wait this long for a second use: the backward pass. No operation takes more arrays than `least`. */
const RECENT = { least: 16, most: 512, bytes: 2 ** 26 };

/**
 * A device's copies of host arrays. A batch's indices pass through, while an array that comes back later is a graph, and
 * stays for as long as the host has it.
 */
export class Uploads<Copy> {
  private readonly recent = new Map<HostArray, Copy>();
  private readonly seen = new WeakSet<HostArray>();
  private readonly resident = new WeakMap<HostArray, Copy>();
  private readonly collected: FinalizationRegistry<Copy>;
  private recentBytes = 0;

  constructor(
    private readonly upload: (values: HostArray) => Copy,
    private readonly release: (copy: Copy) => void,
  ) {
    this.collected = new FinalizationRegistry(release);
  }

  of(values: HostArray): Copy {
    const copy = this.resident.get(values) ?? this.takeRecent(values);
    if (this.resident.has(values)) return copy!;
    return copy === undefined && this.seen.has(values) ? this.settle(values) : this.addRecent(values, copy);
  }

  private takeRecent(values: HostArray): Copy | undefined {
    const copy = this.recent.get(values);
    if (this.recent.delete(values)) this.recentBytes -= values.byteLength;
    return copy;
  }

  private addRecent(values: HostArray, copy = this.upload(values)): Copy {
    this.recent.set(values, copy);
    this.recentBytes += values.byteLength;
    for (const oldest of this.recent.keys()) {
      const { size } = this.recent;
      if (size <= RECENT.least || (size <= RECENT.most && this.recentBytes <= RECENT.bytes)) break;
      this.release(this.takeRecent(oldest)!);
      this.seen.add(oldest);
    }
    return copy;
  }

  private settle(values: HostArray): Copy {
    const copy = this.upload(values);
    this.resident.set(values, copy);
    this.collected.register(values, copy);
    return copy;
  }
}
