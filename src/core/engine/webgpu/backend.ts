import { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import { InputError } from '../../errors';
import { Uploads } from '../gpu/uploads';
import { DeviceMemoryError } from '../limits';
import { BufferPool } from './buffers';

type DataId = tf.TensorInfo['dataId'];
export type Bound = tf.TensorInfo | Int32Array | Float32Array;

/** What the stock backend keeps private. Kith's kernels join its pass, so that all run in order. */
interface Recording {
  commandEncoder: GPUCommandEncoder | null;
  computePassEncoder: GPUComputePassEncoder | null;
  commandQueueOwnedIds: WeakSet<DataId>;
  dispatchCountInPass: number;
}

/** Kernels in one submission, and the bytes of each one's numbers: the alignment that every device allows. */
const [BATCH, SLOT] = [64, 256];

/** The stock backend, with buffers that fit many sizes, errors that stop the run, and a way to launch Kith's kernels. */
export class DawnBackend extends WebGPUBackend {
  private readonly recording = this as unknown as Recording;
  private readonly slots = new Int32Array((BATCH * SLOT) / 4);
  private readonly numbers: GPUBuffer;
  private readonly uploads: Uploads<DataId>;
  private readonly underway: Promise<unknown>[] = [];
  private filled = 0;
  private failure?: Error;

  constructor(device: GPUDevice, info: GPUAdapterInfo) {
    super(device, info);
    tf.env().set('WEBGPU_DEFERRED_SUBMIT_BATCH_SIZE', BATCH);
    // Or a result would round differently with where its inputs happen to be.
    tf.env().set('WEBGPU_CPU_FORWARD', false);
    this.bufferManager = new BufferPool(device) as unknown as WebGPUBackend['bufferManager'];
    this.numbers = device.createBuffer({ size: BATCH * SLOT, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
    this.uploads = new Uploads(
      (values) => this.write(values, [values.length], values instanceof Int32Array ? 'int32' : 'float32'),
      (dataId) => this.disposeData(dataId),
    );
    // WebGPU reports a failure aside, and carries on with zeros.
    device.addEventListener('uncapturederror', (event) => {
      event.preventDefault();
      const { error } = event;
      this.failure ??= error instanceof GPUOutOfMemoryError ? new DeviceMemoryError() : new Error(error.message);
    });
    void device.lost.then(({ message }) => {
      this.failure ??= new InputError(`The GPU stopped working: ${message.trim()} Use the simd backend, or try again.`);
    });
  }

  /** No recorded command reads a free buffer, so the queue may fill it at once. */
  override uploadToGPU(dataId: DataId): void {
    const data = this.tensorMap.get(dataId);
    if (data.resource) return;
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    data.resource = this.bufferManager.acquireBuffer(4 * tf.util.sizeFromShape(data.shape), usage);
    const values = data.values as Float32Array | Int32Array | Uint8Array | null;
    if (values?.length)
      this.queue.writeBuffer(data.resource, 0, data.dtype === 'bool' ? Int32Array.from(values) : values);
    data.values = null!;
  }

  /** Keeps no copy on the host, which Adam would leave behind. */
  override async read(dataId: DataId): Promise<tf.backend_util.BackendValues> {
    const { values, resource, shape, dtype } = this.tensorMap.get(dataId);
    if (values) return values;
    const bytes = await this.getBufferData(resource as GPUBuffer).finally(() => this.requireSound());
    const size = tf.util.sizeFromShape(shape);
    if (dtype === 'float32') return new Float32Array(bytes, 0, size);
    return dtype === 'int32' ? new Int32Array(bytes, 0, size) : Uint8Array.from(new Int32Array(bytes, 0, size));
  }

  override submitQueue(): void {
    if (this.filled > 0) this.queue.writeBuffer(this.numbers, 0, this.slots, 0, (this.filled * SLOT) / 4);
    this.filled = 0;
    super.submitQueue();
  }

  /** Lets the host prepare one step while the device works on the last. */
  async pace(): Promise<void> {
    this.flush();
    this.underway.push(this.queue.onSubmittedWorkDone());
    if (this.underway.length > 1) await this.underway.shift();
    this.requireSound();
  }

  /** The numbers are bound last, as 32 bits each. */
  dispatch(
    pipeline: GPUComputePipeline,
    layout: GPUBindGroupLayout,
    bound: Bound[],
    numbers: number[],
    groups: number,
  ): void {
    const { recording } = this;
    const resources: GPUBufferBinding[] = bound.map((each) => {
      const dataId = ArrayBuffer.isView(each) ? this.uploads.of(each) : each.dataId;
      this.uploadToGPU(dataId);
      recording.commandQueueOwnedIds.add(dataId);
      return { buffer: this.tensorMap.get(dataId).resource as GPUBuffer };
    });
    this.slots.set(numbers, (this.filled * SLOT) / 4);
    resources.push({ buffer: this.numbers, offset: this.filled++ * SLOT, size: SLOT });
    const entries = resources.map((resource, binding) => ({ binding, resource }));

    this.ensureCommandEncoderReady();
    const pass = (recording.computePassEncoder ??= recording.commandEncoder!.beginComputePass());
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.device.createBindGroup({ layout, entries }));
    const rows = Math.ceil(groups / 65_535);
    pass.dispatchWorkgroups(Math.ceil(groups / rows), rows);
    if (++recording.dispatchCountInPass >= BATCH) this.flush();
  }

  private flush(): void {
    this.endComputePassEncoder();
    if (this.recording.commandEncoder) this.submitQueue();
  }

  private requireSound(): void {
    if (this.failure) throw this.failure;
  }
}

export const dawn = (): DawnBackend => tf.backend() as DawnBackend;
