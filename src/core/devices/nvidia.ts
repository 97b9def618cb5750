// The NVIDIA card to train on, as its driver describes it.
import { spawnSync } from 'node:child_process';
import { UnavailableError } from './types';

/** CUDA 12 needs this driver, and conda-forge builds its libtensorflow from this compute capability up. */
const LEAST = { driver: 525, capability: 6 };
const TIMEOUT_MILLISECONDS = 30_000;

export interface Card {
  uuid: string;
  name: string;
  bytes: number;
}

/** A row for each card. */
function query(...fields: string[]): string[][] {
  const args = [`--query-gpu=${fields.join()}`, '--format=csv,noheader,nounits'];
  const { error, status, stdout } = spawnSync('nvidia-smi', args, { encoding: 'utf8', timeout: TIMEOUT_MILLISECONDS });
  if (error && 'code' in error && error.code === 'ENOENT') {
    throw new UnavailableError(
      'No NVIDIA driver is installed (there is no nvidia-smi).',
      `If this machine has an NVIDIA card, install driver ${LEAST.driver} or newer, then run "kith setup-cuda".`,
    );
  }
  if (status !== 0) {
    const said = stdout.trim().split('\n')[0] || 'nvidia-smi gave no answer.';
    throw new UnavailableError(
      `The NVIDIA driver does not work: ${said}`,
      'Restart the machine, or install the driver again.',
    );
  }
  return stdout
    .trim()
    .split('\n')
    .map((line) => line.split(', '));
}

export function requireLinux(): void {
  if (process.platform === 'linux' && process.arch === 'x64') return;
  const instead = process.platform === 'win32' ? 'Run Kith under WSL 2, or use webgpu' : 'Use webgpu';
  throw new UnavailableError(
    'A libtensorflow for current NVIDIA cards exists only for Linux on x86-64.',
    `${instead}.`,
  );
}

/** The first that CUDA_VISIBLE_DEVICES names, or else the one with most memory. */
export function chosenCard(): Card {
  requireLinux();
  const cards = query('index', 'uuid', 'memory.total', 'driver_version', 'name');
  const wanted = process.env.CUDA_VISIBLE_DEVICES?.split(',')[0].trim();
  // nvidia-smi does not say which card a MIG slice is part of.
  const slice = wanted?.startsWith('MIG-') ? wanted : undefined;
  const card =
    wanted === undefined || slice
      ? cards.toSorted((a, b) => Number(b[2]) - Number(a[2]))[0]
      : cards.find(([index, uuid]) => index === wanted || (wanted.startsWith('GPU-') && uuid.startsWith(wanted)));
  if (!card) throw new UnavailableError('CUDA_VISIBLE_DEVICES hides every card.', 'Unset it, or name a card in it.');

  const [, uuid, mebibytes, driver, name] = card;
  if (parseInt(driver) < LEAST.driver) {
    throw new UnavailableError(
      `The NVIDIA driver ${driver} is too old for CUDA 12.`,
      `Install driver ${LEAST.driver} or newer.`,
    );
  }
  // Older drivers do not know this field.
  const [capability] = query('compute_cap')[cards.indexOf(card)];
  if (Number(capability) < LEAST.capability) {
    throw new UnavailableError(
      `The ${name} has compute capability ${capability}, and libtensorflow needs ${LEAST.capability}.0.`,
      'Use webgpu, which drives older cards through Vulkan.',
    );
  }
  return { uuid: slice ?? uuid, name: slice ? `${name} (a MIG slice)` : name, bytes: Number(mebibytes) * 2 ** 20 };
}
