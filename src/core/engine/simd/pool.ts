import { Worker, type MessagePort } from 'node:worker_threads';
import { wasmBase64, type Kernels } from './kernels.generated';

/** Part of each step is serial, so further threads would only spin. */
const MAX_THREADS = 16;
const MAX_RANGES = 2 ** 12 - 1;

/** Positions in `control`, a cache line apart. A job's block holds its unfinished ranges, then a ticket for each lane. */
const LAYOUT = {
  submitted: 0,
  finished: 16,
  sleepers: 32,
  failed: 48,
  blocks: 64,
  line: 16,
  block: 16 * (1 + MAX_THREADS),
  /** Jobs that may wait: a few training steps. */
  ring: 512,
  /** Numbers in a job: kernel, count, grain, lanes, number of arguments, and the arguments. */
  job: 32,
};

/** What all threads see. */
interface Shared {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  names: string[];
  control: Int32Array;
  jobs: Float64Array;
  layout: typeof LAYOUT;
}

type Kernel = (...args: number[]) => void;

// The next three functions are also the workers' source text, so they may use nothing but their parameters.

function instantiate({ module, memory, names }: Shared): Kernel[] {
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  return names.map((name) => exports[name] as Kernel);
}

/**
 * Runs a job's ranges until none is left: first those of its own lane, whose rows this core touched in the last kernel,
 * then those of other threads. A ticket is (lap of the ring << 24) | (end << 12) | next, and the lap keeps a late thread
 * from claiming a later job. The job is read only after a claim, since an unfinished range keeps it from being replaced.
 */
function drain({ control, jobs, layout }: Shared, kernels: Kernel[], lane: number, job: number): void {
  const place = job & (layout.ring - 1);
  const [block, at, lap] = [
    layout.blocks + place * layout.block,
    place * layout.job,
    ((job >>> 0) / layout.ring) & 127,
  ];
  const [lanes, args] = [jobs[at + 3], [0, 0]];
  let done = 0;
  for (let turn = 0; turn < lanes; turn++) {
    const slot = block + (1 + ((lane + turn) % lanes)) * layout.line;
    for (
      let ticket;
      (ticket = Atomics.load(control, slot)) >> 24 === lap && ((ticket >> 12) & 0xfff) > (ticket & 0xfff);
    ) {
      if (Atomics.compareExchange(control, slot, ticket, ticket + 1) !== ticket) continue;
      if (done++ === 0) for (let i = 0; i < jobs[at + 4]; i++) args.push(jobs[at + 5 + i]);
      args[0] = (ticket & 0xfff) * jobs[at + 2];
      args[1] = Math.min(args[0] + jobs[at + 2], jobs[at + 1]);
      try {
        kernels[jobs[at]](...args);
      } catch {
        Atomics.store(control, layout.failed, 1 + jobs[at]);
      }
    }
  }
  if (done > 0 && Atomics.sub(control, block, done) === done) Atomics.add(control, layout.finished, 1);
}

/** Spins for about a millisecond before it sleeps: kernels follow each other faster than a thread wakes. */
function serve(shared: Shared, kernels: Kernel[], lane: number, work: typeof drain, port: MessagePort): void {
  const { control, layout } = shared;
  port.postMessage('ready');
  for (let [drained, spins] = [NaN, 0]; ; spins++) {
    const job = Atomics.load(control, layout.finished);
    if (job !== drained && job !== Atomics.load(control, layout.submitted)) {
      work(shared, kernels, lane, (drained = job));
      spins = 0;
    } else if (spins > 100_000 && job === drained) Atomics.wait(control, layout.finished, job, 0.05);
    else if (spins > 100_000) {
      Atomics.add(control, layout.sleepers, 1);
      Atomics.wait(control, layout.submitted, job);
      Atomics.sub(control, layout.sleepers, 1);
    }
  }
}

const WORKER_SOURCE = `
  const { workerData: { shared, lane }, parentPort } = process.getBuiltinModule('node:worker_threads');
  (${serve.toString()})(shared, (${instantiate.toString()})(shared), lane, ${drain.toString()}, parentPort);`;

/**
 * Runs kernels in order, as a GPU's queue does. The workers start on them while the calling thread prepares the next
 * ones, and it joins in when it is far ahead or needs a result.
 */
export class Pool {
  /** Jobs so far. The shared counters hold the low 32 bits of this and of those that have finished. */
  submitted = 0;
  private readonly shared: Shared;
  private readonly kernels: Kernel[];
  private readonly numbers: Map<string, number>;
  private readonly workers: Worker[] = [];

  constructor(memory: WebAssembly.Memory) {
    const module = new WebAssembly.Module(Buffer.from(wasmBase64, 'base64'));
    const names = WebAssembly.Module.exports(module).map(({ name }) => name);
    const control = new Int32Array(new SharedArrayBuffer(4 * (LAYOUT.blocks + LAYOUT.ring * LAYOUT.block)));
    const jobs = new Float64Array(new SharedArrayBuffer(8 * LAYOUT.ring * LAYOUT.job));
    this.shared = { module, memory, names, control, jobs, layout: LAYOUT };
    this.kernels = instantiate(this.shared);
    this.numbers = new Map(names.map((name, number) => [name, number]));
  }

  get threads(): number {
    return this.workers.length + 1;
  }

  get finished(): number {
    return this.submitted - ((this.submitted - Atomics.load(this.shared.control, LAYOUT.finished)) | 0);
  }

  /** Resolves once the new workers are up. Kernels can run before that. */
  async setThreads(offered: number): Promise<void> {
    const threads = Math.min(offered, MAX_THREADS);
    if (threads < this.threads) this.finish();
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
    const { control, jobs } = this.shared;
    const [kernel, ranges] = [this.numbers.get(name)!, Math.ceil(count / grain)];
    if (ranges > MAX_RANGES) throw new RangeError(`${name} was cut into ${ranges} ranges.`);
    if (ranges === 0 || this.threads === 1) {
      for (let from = 0; from < count; from += grain)
        this.kernels[kernel](from, Math.min(from + grain, count), ...args);
      return;
    }

    const job = this.submitted;
    // Far ahead, it takes ranges for as long as some are free, and never waits for the others'.
    for (let next, tried; job - (next = this.finished) > LAYOUT.ring / 2 && next !== tried;)
      drain(this.shared, this.kernels, 0, (tried = next) | 0);
    this.finish(job + 1 - LAYOUT.ring);
    const [place, lanes] = [job % LAYOUT.ring, Math.min(this.threads, ranges)];
    const [block, at, lap] = [LAYOUT.blocks + place * LAYOUT.block, place * LAYOUT.job, (job / LAYOUT.ring) & 127];
    jobs.set([kernel, count, grain, lanes, args.length], at);
    jobs.set(args, at + 5);
    control[block] = ranges;
    for (let lane = 0; lane < lanes; lane++) {
      const [next, end] = [Math.floor((ranges * lane) / lanes), Math.floor((ranges * (lane + 1)) / lanes)];
      control[block + (1 + lane) * LAYOUT.line] = (lap << 24) | (end << 12) | next;
    }
    Atomics.store(control, LAYOUT.submitted, ++this.submitted);
    if (Atomics.load(control, LAYOUT.sleepers) > 0) Atomics.notify(control, LAYOUT.submitted);
  }

  /** Helps until this many jobs have finished. */
  finish(count = this.submitted): void {
    const { control, names } = this.shared;
    for (let job; (job = this.finished) < count;) {
      drain(this.shared, this.kernels, 0, job | 0);
      for (let spins = 0; Atomics.load(control, LAYOUT.finished) === (job | 0); spins++) {
        // A long wait means that a worker has lost its core, so give up ours.
        if (spins > 100_000) Atomics.wait(control, LAYOUT.finished, job | 0, 0.05);
      }
    }
    const failed = Atomics.load(control, LAYOUT.failed) && Atomics.exchange(control, LAYOUT.failed, 0);
    if (failed) throw new Error(`The kernel ${names[failed - 1]} trapped.`);
  }
}
