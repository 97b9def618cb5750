import { InputError } from '../../errors';
import { TENSOR_LIMIT } from '../limits';

const PAGE = 2 ** 16;
/** Kernels read a little past a row's end. The odd number of cache lines also keeps blocks in different cache sets. */
const PADDING = 5 * 64;

/** Powers of two, whose untouched pages cost nothing; finer steps where address space would run out. */
function capacityFor(bytes: number): number {
  const power = 2 ** Math.ceil(Math.log2(Math.max(bytes, 64)));
  return power <= 2 ** 24 ? power : Math.ceil(bytes / (power / 16)) * (power / 16);
}

/** Of one size, the host may take this much before it waits for queued kernels to let go of a block. */
const HOST_SLACK = 2 ** 21;

/** From this size on, a free block of up to four times the size is taken before new memory. */
const LENT_FROM = 2 ** 19;

/** What the heap needs of the kernels' queue. */
interface Jobs {
  submitted: number;
  finished: number;
  finish(count: number): void;
}

/** The memory that all kernel threads share. */
export class Heap {
  readonly memory = new WebAssembly.Memory({ initial: 1, maximum: 2 ** 32 / PAGE, shared: true });
  /** Growing leaves earlier views valid, because the memory is shared. */
  buffer: ArrayBufferLike = this.memory.buffer;
  /** The first page holds the kernels' constants. */
  private top = PAGE;
  /** By capacity, oldest first: each free block, and how many jobs had been submitted when it was freed. */
  private readonly unused = new Map<number, { address: number; freedAt: number }[]>();
  /** The capacity of each block that serves a smaller size. */
  private readonly lent = new Map<number, number>();

  get reservedBytes(): number {
    return this.top;
  }

  /** For a kernel to write. Kernels run in order, so any free block will do, and the newest is still in cache. */
  allocate(bytes: number): number {
    const capacity = capacityFor(bytes);
    const most = capacity < LENT_FROM ? capacity : 4 * capacity;
    for (let size = capacity; size <= most; size = capacityFor(size + 1)) {
      const address = this.unused.get(size)?.pop()?.address;
      if (address === undefined) continue;
      if (size > capacity) this.lent.set(address, size);
      return address;
    }
    return this.extend(capacity + PADDING);
  }

  /** For the host to write at once, so no queued kernel may still use it. */
  allocateIdle(bytes: number, jobs: Jobs): number {
    const capacity = capacityFor(bytes);
    const blocks = this.unused.get(capacity) ?? [];
    if (blocks.length === 0) return this.extend(capacity + PADDING);
    const { finished } = jobs;
    if (blocks.at(-1)!.freedAt <= finished) return blocks.pop()!.address;
    if (blocks[0].freedAt > finished) {
      if (blocks.length * capacity < HOST_SLACK) return this.extend(capacity + PADDING);
      jobs.finish(blocks[0].freedAt);
    }
    return blocks.shift()!.address;
  }

  free(address: number, bytes: number, { submitted: freedAt }: Jobs): void {
    let capacity = capacityFor(bytes);
    if (capacity >= LENT_FROM) {
      capacity = this.lent.get(address) ?? capacity;
      this.lent.delete(address);
    }
    const blocks = this.unused.get(capacity);
    if (blocks) blocks.push({ address, freedAt });
    else this.unused.set(capacity, [{ address, freedAt }]);
  }

  private extend(bytes: number): number {
    const address = this.top;
    if (address + bytes > TENSOR_LIMIT)
      throw new InputError('The run needs more than 4 GiB of tensors. Lower batch or dim.');
    this.top += bytes;
    if (this.top > this.buffer.byteLength) {
      this.memory.grow(Math.ceil((this.top - this.buffer.byteLength) / PAGE));
      this.buffer = this.memory.buffer;
    }
    return address;
  }
}
