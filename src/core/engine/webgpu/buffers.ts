import { DeviceMemoryError } from '../limits';

/** One of four sizes in each octave. */
function sizeClass(bytes: number): number {
  const step = Math.max(2 ** (Math.floor(Math.log2(bytes || 1)) - 2), 256);
  return Math.ceil((bytes || 1) / step) * step;
}

/** Stands in for the stock pool, which keeps a buffer for each exact size and so grows with every new size of batch. */
export class BufferPool {
  private readonly free = new Map<string, GPUBuffer[]>();

  constructor(private readonly device: GPUDevice) {}

  acquireBuffer(bytes: number, usage: number): GPUBuffer {
    const { maxBufferSize, maxStorageBufferBindingSize } = this.device.limits;
    const most = Math.min(maxBufferSize, maxStorageBufferBindingSize);
    if (bytes > most) throw new DeviceMemoryError();
    const size = Math.min(sizeClass(bytes), most - (most % 4));
    return this.free.get(`${size} ${usage}`)?.pop() ?? this.device.createBuffer({ size, usage });
  }

  releaseBuffer(buffer: GPUBuffer): void {
    const key = `${buffer.size} ${buffer.usage}`;
    if (!this.free.has(key)) this.free.set(key, []);
    this.free.get(key)!.push(buffer);
  }
}
