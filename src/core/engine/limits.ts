import { totalmem } from 'node:os';
import { InputError } from '../errors';

/** WebAssembly addresses 4 GiB. The last page stays free so that no kernel's pointer wraps around. */
export const TENSOR_LIMIT = 2 ** 32 - 2 ** 16;

/** In bytes, within any container's limit. */
export const machineMemory = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity);

export class DeviceMemoryError extends InputError {
  constructor() {
    super('The GPU ran out of memory. Lower batch or dim, close other programs that use it, or use the simd backend.');
  }
}
