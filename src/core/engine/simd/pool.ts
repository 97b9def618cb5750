import { Worker, type MessagePort } from 'node:worker_threads';
import { wasmBase64, type Kernels } from './kernels.generated';

/** Part of each step is serial, so further threads would only spin. */
const MAX_THREADS = 16;
const MAX_RANGES = 2 ** 15 - 1;

/** Positions in `control`, a cache line apart. */
const SLOTS = { generation: 0, sleepers: 16, pending: 32, failed: 48, lanes: 64, laneStride: 16 };

/** What all threads see. `job` is [kernel, count, grain, number of arguments, ...arguments]. */
interface Shared {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  names: string[];
  control: Int32Array;
  job: Float64Array;
  slots: typeof SLOTS;
}

type Kernel = (...args: number[]) => void;

// The next three functions are also the workers' source text, so they may use nothing but their parameters.

function instantiate({ module, memory, names }: Shared): Kernel[] {
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  return names.map((name) => exports[name] as Kernel);
}

/**
 * Runs ranges until none is left: first those of its own lane, whose rows this core touched in the last kernel, then
 * those of slower threads. A lane's ticket is (end << 16) | next. The job is read only after a claim, since an
 * unfinished range keeps it from being replaced.
 */
function drain({ control, job, slots }: Shared, kernels: Kernel[], lane: number): void {
  const lanes = Atomics.load(control, slots.lanes);
  for (let turn = 0; turn < lanes; turn++) {
    const slot = slots.lanes + (1 + ((lane + turn) % lanes)) * slots.laneStride;
    for (let ticket; (ticket = Atomics.load(control, slot)) >> 16 > (ticket & 0xffff);) {
      if (Atomics.compareExchange(control, slot, ticket, ticket + 1) !== ticket) continue;
      const from = (ticket & 0xffff) * job[2];
      const args = [from, Math.min(from + job[2], job[1])];
      for (let i = 0; i < job[3]; i++) args.push(job[4 + i]);
      try {
        kernels[job[0]](...args);
      } catch {
        Atomics.store(control, slots.failed, 1);
      }
      Atomics.sub(control, slots.pending, 1);
    }
  }
}

/** Spins for about a millisecond before it sleeps: kernels follow each other faster than a thread wakes. */
function serve(shared: Shared, kernels: Kernel[], lane: number, work: typeof drain, port: MessagePort): void {
  const { control, slots } = shared;
  port.postMessage('ready');
  for (;;) {
    const seen = Atomics.load(control, slots.generation);
    work(shared, kernels, lane);
    for (let spins = 0; Atomics.load(control, slots.generation) === seen; spins++) {
      if (spins < 200_000) continue;
      Atomics.add(control, slots.sleepers, 1);
      Atomics.wait(control, slots.generation, seen);
      Atomics.sub(control, slots.sleepers, 1);
    }
  }
}

const WORKER_SOURCE = `
  const { workerData: { shared, lane }, parentPort } = process.getBuiltinModule('node:worker_threads');
  (${serve.toString()})(shared, (${instantiate.toString()})(shared), lane, ${drain.toString()}, parentPort);`;

/** Runs a kernel's ranges on the calling thread and on workers, and returns when all are done. */
export class Pool {
  private readonly shared: Shared;
  private readonly kernels: Kernel[];
  private readonly workers: Worker[] = [];

  constructor(memory: WebAssembly.Memory) {
    const module = new WebAssembly.Module(Buffer.from(wasmBase64, 'base64'));
    const names = WebAssembly.Module.exports(module).map(({ name }) => name);
    const control = new Int32Array(new SharedArrayBuffer(4 * (SLOTS.lanes + (1 + MAX_THREADS) * SLOTS.laneStride)));
    const job = new Float64Array(new SharedArrayBuffer(8 * 32));
    this.shared = { module, memory, names, control, job, slots: SLOTS };
    this.kernels = instantiate(this.shared);
  }

  get threads(): number {
    return this.workers.length + 1;
  }

  /** Resolves once the new workers are up. Kernels can run before that. */
  async setThreads(offered: number): Promise<void> {
    const threads = Math.min(offered, MAX_THREADS);
    const changes: Promise<unknown>[] = this.workers.splice(threads - 1).map((worker) => worker.terminate());
    while (this.threads < threads) {
      const worker = new Worker(WORKER_SOURCE, { eval: true, workerData: { shared: this.shared, lane: this.threads } });
      const ready = new Promise((resolve, reject) => worker.once('message', resolve).once('error', reject));
      changes.push(ready.then(() => worker.unref()));
      this.workers.push(worker);
    }
    await Promise.all(changes);
  }

  /** Cuts 0..count into ranges of `grain`. The cuts are the same for any number of threads. */
  run(name: keyof Kernels, count: number, grain: number, args: number[]): void {
    const { names, control, job } = this.shared;
    const kernel = names.indexOf(name);
    const ranges = Math.ceil(count / grain);
    if (ranges > MAX_RANGES) throw new RangeError(`${name} was cut into ${ranges} ranges.`);
    const lanes = Math.min(this.threads, ranges);
    if (lanes <= 1) {
      for (let from = 0; from < count; from += grain)
        this.kernels[kernel](from, Math.min(from + grain, count), ...args);
      return;
    }

    job.set([kernel, count, grain, args.length]);
    job.set(args, 4);
    Atomics.store(control, SLOTS.pending, ranges);
    Atomics.store(control, SLOTS.lanes, lanes);
    for (let lane = 0; lane < lanes; lane++) {
      const [next, end] = [Math.floor((ranges * lane) / lanes), Math.floor((ranges * (lane + 1)) / lanes)];
      Atomics.store(control, SLOTS.lanes + (1 + lane) * SLOTS.laneStride, (end << 16) | next);
    }
    Atomics.add(control, SLOTS.generation, 1);
    if (Atomics.load(control, SLOTS.sleepers) > 0) Atomics.notify(control, SLOTS.generation);

    drain(this.shared, this.kernels, 0);
    for (let spins = 0, pending; (pending = Atomics.load(control, SLOTS.pending)) > 0; spins++) {
      // A long wait means that a worker has lost its core, so give up ours.
      if (spins > 100_000) Atomics.wait(control, SLOTS.pending, pending, 0.05);
    }
    if (Atomics.exchange(control, SLOTS.failed, 0)) throw new Error(`The kernel ${name} trapped.`);
  }
}
