import { MathBackendCPU } from '@tensorflow/tfjs-backend-cpu';
import * as tf from '@tensorflow/tfjs-core';
import { sum } from '../../arrays';
import { Heap } from './heap';
import type { Kernels } from './kernels.generated';
import { Pool } from './pool';

type Values = tf.backend_util.BackendValues;
type DataId = tf.TensorInfo['dataId'];

/** A tensor stands for its address, a host array for that of a temporary copy, and `undefined` for address 0. */
export type Argument = number | tf.TensorInfo | Int32Array | Float32Array | undefined;
type Arguments<Kernel> = Kernel extends (from: number, to: number, ...rest: infer Rest) => void
  ? { [Position in keyof Rest]: Argument } & Argument[]
  : never;

/** TensorFlow.js's CPU backend with its numbers in shared memory, where stock and SIMD kernels both reach them. */
export class SimdBackend extends MathBackendCPU {
  readonly heap = new Heap();
  readonly pool = new Pool(this.heap.memory);
  private readonly temporaries: (Int32Array | Float32Array)[] = [];

  /** Always copies: stock kernels such as Slice return views of their inputs, which may be freed first. */
  override write(values: Values, _shape: number[], dtype: tf.DataType): DataId {
    const isNumeric = values instanceof Float32Array || values instanceof Int32Array;
    return this.register(isNumeric ? this.copyIn(values) : values, dtype);
  }

  override move(dataId: DataId, values: Values, shape: number[], dtype: tf.DataType, refCount: number): void {
    super.move(dataId, values instanceof Float32Array ? this.copyIn(values) : values, shape, dtype, refCount);
  }

  /** A copy, because the block is reused once the tensor is gone. */
  override readSync(dataId: DataId): Values {
    this.pool.finish();
    return super.readSync(dataId).slice();
  }

  override disposeData(dataId: DataId, force = false): boolean {
    const values = this.data.has(dataId) ? this.data.get(dataId).values : undefined;
    const released = super.disposeData(dataId, force);
    if (released && ArrayBuffer.isView(values) && values.buffer instanceof SharedArrayBuffer) {
      this.heap.free(values.byteOffset, values.byteLength, this.pool);
    }
    return released;
  }

  /** Space for a kernel to fill. */
  blank(shape: number[]): tf.TensorInfo {
    const size = tf.util.sizeFromShape(shape);
    const address = this.heap.allocate(4 * size);
    const dataId = this.register(new Float32Array(this.heap.buffer, address, size), 'float32');
    return { dataId, shape, dtype: 'float32' };
  }

  /** The parts one after another, along their first axis. */
  stacked(parts: tf.TensorInfo[]): tf.TensorInfo {
    const y = this.blank([sum(parts.map(({ shape }) => shape[0])), ...parts[0].shape.slice(1)]);
    let address = this.address(y);
    for (const part of parts) {
      const size = tf.util.sizeFromShape(part.shape);
      this.launch('copy', size, size || 1, address, part);
      address += 4 * size;
    }
    return y;
  }

  /** A host array's address holds until the end of the next `launch`. */
  address(argument: Argument): number {
    if (typeof argument !== 'object') return argument ?? 0;
    if ('dataId' in argument) return (this.data.get(argument.dataId).values as Float32Array).byteOffset;
    const copy = this.copyIn(argument);
    this.temporaries.push(copy);
    return copy.byteOffset;
  }

  launch<Name extends keyof Kernels>(
    name: Name,
    count: number,
    grain: number,
    ...args: Arguments<Kernels[Name]>
  ): void {
    const addresses = args.map((argument) => this.address(argument));
    this.pool.run(name, count, grain, addresses);
    for (const { byteOffset, byteLength } of this.temporaries.splice(0))
      this.heap.free(byteOffset, byteLength, this.pool);
  }

  private register(values: Values, dtype: tf.DataType): DataId {
    const dataId = {};
    this.data.set(dataId, { values, dtype, refCount: 1 });
    return dataId;
  }

  private copyIn(values: Int32Array | Float32Array): Int32Array | Float32Array {
    const address = this.heap.allocateIdle(values.byteLength, this.pool);
    const View = values instanceof Int32Array ? Int32Array : Float32Array;
    const copy = new View(this.heap.buffer as ArrayBuffer, address, values.length);
    copy.set(values);
    return copy;
  }
}

/** The active backend, which the fused operations are installed for. */
export function simd(): SimdBackend {
  return tf.backend() as SimdBackend;
}
