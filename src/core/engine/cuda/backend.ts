import * as tf from '@tensorflow/tfjs-core';
import { messageOf } from '../../errors';
import { Recent } from '../../recent';
import { DeviceMemoryError } from '../limits';
import { Uploads } from '../gpu/uploads';
import { TYPES, type Attribute, type Binding, type Output } from './binding';

type DataId = tf.TensorInfo['dataId'];
type Values = tf.backend_util.BackendValues;

/**
 * An operand of a TensorFlow operation. A number is a float scalar on the device, and a bigint an int64 one. A host array
 * goes there too, indices as int64, since TensorFlow keeps int32 on the host. That suits axes and shapes: `{ host }`.
 */
export type Operand = tf.TensorInfo | Int32Array | Float32Array | number | bigint | { host: number | number[] };

/** A reshaped tensor shares its data, so `shape` is the one that TensorFlow knows. */
interface Stored extends Output {
  references: number;
}

function widened(values: Int32Array): Int32Array {
  const wide = new Int32Array(2 * values.length);
  for (let i = 0; i < values.length; i++) wide[2 * i] = values[i];
  return wide;
}

export class TensorFlowBackend extends tf.KernelBackend {
  private readonly stored = new tf.DataStorage<Stored>(this, tf.engine());
  private readonly uploads: Uploads<number>;
  private readonly constants: Recent<number>;

  constructor(private readonly binding: Binding) {
    super();
    const release = (id: number): void => binding.deleteTensor(id);
    const upload = (values: Int32Array | Float32Array): number =>
      values instanceof Int32Array
        ? this.create([values.length], TYPES.int64, widened(values))
        : this.create([values.length, 1], TYPES.float32, values.slice());
    this.uploads = new Uploads(upload, release);
    this.constants = new Recent(1024, release);
  }

  /** Copies, since on a CPU TensorFlow may compute in the array itself. */
  override write(values: Values, shape: number[], dtype: tf.DataType): DataId {
    const type = TYPES[dtype as keyof typeof TYPES];
    return this.register({ id: this.create(shape, type, (values as Float32Array).slice()), shape, dtype: type });
  }

  override readSync(dataId: DataId): Values {
    return this.binding.tensorDataSync(this.stored.get(dataId).id);
  }

  override read(dataId: DataId): Promise<Values> {
    return Promise.resolve(this.readSync(dataId));
  }

  override incRef(dataId: DataId): void {
    this.stored.get(dataId).references++;
  }

  override refCount(dataId: DataId): number {
    return this.stored.has(dataId) ? this.stored.get(dataId).references : 0;
  }

  override disposeData(dataId: DataId, force = false): boolean {
    if (!this.stored.has(dataId)) return true;
    const data = this.stored.get(dataId);
    if (--data.references > 0 && !force) return false;
    this.binding.deleteTensor(data.id);
    return this.stored.delete(dataId);
  }

  override numDataIds(): number {
    return this.stored.numDataIds();
  }

  override memory(): { unreliable: boolean } {
    return { unreliable: false };
  }

  override floatPrecision(): 32 {
    return 32;
  }

  /** TensorFlow infers the types of the operands, except in a list. */
  execute(name: string, operands: Operand[], attributes: Attribute[] = [], outputs = 1): tf.TensorInfo[] {
    const reshaped: number[] = [];
    try {
      const ids = operands.map((operand) => this.idOf(operand, reshaped));
      return this.binding.executeOp(name, attributes, ids, outputs).map((output) => ({
        dataId: this.register(output),
        shape: output.shape,
        dtype: output.dtype === TYPES.float32 ? 'float32' : output.dtype === TYPES.bool ? 'bool' : 'int32',
      }));
    } catch (error) {
      throw explained(error);
    } finally {
      for (const id of reshaped) this.binding.deleteTensor(id);
    }
  }

  /** Gives `target` and all its views the data that `make` returns. Theirs is let go first, so that it can be reused. */
  replace(targets: tf.TensorInfo[], make: () => tf.TensorInfo[]): void {
    for (const { dataId } of targets) this.binding.deleteTensor(this.stored.get(dataId).id);
    make().forEach(({ dataId }, i) => {
      const { id, shape } = this.stored.get(dataId);
      Object.assign(this.stored.get(targets[i].dataId), { id, shape });
      this.stored.delete(dataId);
    });
  }

  private register(output: Output): DataId {
    const dataId = {};
    this.stored.set(dataId, { ...output, references: 1 });
    return dataId;
  }

  private create(shape: number[], type: number, values: ArrayBufferView): number {
    try {
      return this.binding.createTensor(shape, type, values);
    } catch (error) {
      throw explained(error);
    }
  }

  private idOf(operand: Operand, reshaped: number[]): number {
    if (typeof operand === 'number')
      return this.constants.get(`float ${operand}`, () => this.create([], TYPES.float32, Float32Array.of(operand)));
    if (typeof operand === 'bigint') {
      const halves = (): Int32Array => new Int32Array(BigInt64Array.of(operand).buffer);
      return this.constants.get(`long ${operand}`, () => this.create([], TYPES.int64, halves()));
    }
    if (ArrayBuffer.isView(operand)) return this.uploads.of(operand);
    if ('host' in operand) {
      const { host } = operand;
      const shape = Array.isArray(host) ? [host.length] : [];
      return this.constants.get(JSON.stringify(host), () =>
        this.create(shape, TYPES.int32, Int32Array.from([host].flat())),
      );
    }
    const { id, shape } = this.stored.get(operand.dataId);
    if (tf.util.arraysEqual(shape, operand.shape)) return id;
    const [view] = this.binding.executeOp('Reshape', [], [id, this.idOf({ host: operand.shape }, reshaped)], 1);
    reshaped.push(view.id);
    return view.id;
  }
}

/** The binding gives only the number of a status, and 8 is TF_RESOURCE_EXHAUSTED. */
function explained(error: unknown): unknown {
  return /Invalid TF_Status: 8\b/.test(messageOf(error)) ? new DeviceMemoryError() : error;
}

export const tensorflow = (): TensorFlowBackend => tf.backend() as TensorFlowBackend;

/** The results of a TensorFlow operation, as tensors of the current scope. */
export function runAll(name: string, operands: Operand[], attributes: Attribute[], outputs: number): tf.Tensor2D[] {
  const results = tensorflow().execute(name, operands, attributes, outputs);
  return results.map((result) => tf.engine().makeTensorFromTensorInfo(result) as tf.Tensor2D);
}

export function run(name: string, operands: Operand[], ...attributes: Attribute[]): tf.Tensor2D {
  return runAll(name, operands, attributes, 1)[0];
}

/** The same data in another shape, for one operation. */
export const shaped = ({ dataId, dtype }: tf.TensorInfo, ...shape: number[]): tf.TensorInfo => ({
  dataId,
  dtype,
  shape,
});
