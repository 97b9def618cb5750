import type { BackendName, Device } from '../engine/backend-names';
import { InputError } from '../errors';

export type Lack = [reason: string, fix: string];

export class UnavailableError extends InputError {
  readonly lack: Lack;

  constructor(...lack: Lack) {
    super(`${lack[0]} "kith doctor" says how to fix it.`);
    this.lack = lack;
  }
}

export interface DeviceReport {
  available: boolean;
  device: Device | null;
  /** What is missing, and what to do about it. */
  reason: string | null;
  fix: string | null;
}

/** `tensorflow-cpu` is listed only once it has been set up. */
export type DeviceReports = Partial<Record<BackendName, DeviceReport>>;

export const BACKEND_SUMMARIES: Record<BackendName, string> = {
  simd: "Kith's own CPU kernels. Nothing to install, and the same numbers every time.",
  cuda: 'TensorFlow on an NVIDIA GPU.',
  webgpu: 'WebGPU on an Apple, AMD, Intel or NVIDIA GPU.',
  'tensorflow-cpu': 'The code of the cuda backend on the CPU, for checking it.',
};

export const NO_GPU = 'there is no GPU';

export const unavailable = ([reason, fix]: Lack): DeviceReport => ({ available: false, device: null, reason, fix });

/** Whether `auto` may take a backend that is available, in words. */
export function describeUse(name: BackendName, { isGpu }: Device): string {
  if (name === 'simd') return 'Used unless a GPU is measured to be faster.';
  return isGpu ? 'Used when it is measured to be faster.' : 'Not a GPU, so it is used only when asked for by name.';
}
