import { InputError } from '../../errors';

const PAGE = 2 ** 16;
/** WebAssembly addresses 4 GiB. The last page stays free so that no kernel's pointer wraps around. */
const LIMIT = 2 ** 32 - PAGE;
/** Kernels read a little past a row's end. The odd number of cache lines also keeps blocks in different cache sets. */
const PADDING = 5 * 64;

/** Powers of two, whose untouched pages cost nothing; finer steps where address space would run out. */
function capacityFor(bytes: number): number {
  const power = 2 ** Math.ceil(Math.log2(Math.max(bytes, 64)));
  return power <= 2 ** 24 ? power : Math.ceil(bytes / (power / 16)) * (power / 16);
}

/** The memory that all kernel threads share. Freed blocks are reused, newest first, while they are still in cache. */
export class Heap {
  readonly memory = new WebAssembly.Memory({ initial: 1, maximum: 2 ** 32 / PAGE, shared: true });
  /** Growing leaves earlier views valid, because the memory is shared. */
  buffer: ArrayBufferLike = this.memory.buffer;
  /** The first page holds the kernels' constants. */
  private top = PAGE;
  private readonly unused = new Map<number, number[]>();

  get reservedBytes(): number {
    return this.top;
  }

  allocate(bytes: number): number {
    const capacity = capacityFor(bytes);
    return this.unused.get(capacity)?.pop() ?? this.extend(capacity + PADDING);
  }

  free(address: number, bytes: number): void {
    const capacity = capacityFor(bytes);
    const blocks = this.unused.get(capacity);
    if (blocks) blocks.push(address);
    else this.unused.set(capacity, [address]);
  }

  private extend(bytes: number): number {
    const address = this.top;
    if (address + bytes > LIMIT) throw new InputError('The run needs more than 4 GiB of tensors. Lower batch or dim.');
    this.top += bytes;
    if (this.top > this.buffer.byteLength) {
      this.memory.grow(Math.ceil((this.top - this.buffer.byteLength) / PAGE));
      this.buffer = this.memory.buffer;
    }
    return address;
  }
}
