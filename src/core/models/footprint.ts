// How much memory a run will take, before it starts.
import type { Task } from '../data/protocol';
import { settingsOf, type DataSize, type Footprint, type ModelDefinition, type Settings } from './contract';

const MIB = 2 ** 20;
/** The process with its code, and the garbage that it holds between collections. */
const PROCESS = 240 * MIB;
/** For the dataset, its split and the evaluation's lists. */
const BYTES = { row: 50, link: 30, id: 200 };
/** A table with Adam's two moments, and the scorer's copy. */
const FACTOR_MODEL: Footprint = { user: 7, item: 7, pair: 1, bytes: 0 };
/** Blocks are larger than their tensors, and not every free one fits the next. */
const SLACK = 1.3;

export interface Need {
  /** In bytes. */
  total: number;
  tensors: number;
}

export function memoryNeed(definition: ModelDefinition, settings: Settings, task: Task, size: DataSize): Need {
  const { user, item, pair, bytes } = {
    ...FACTOR_MODEL,
    ...definition.footprint?.(settingsOf(definition, task, settings), size),
  };
  const { dim = 0, batch = 0, negatives = 0, steps = Infinity } = settings as Partial<Record<string, number>>;
  const rows = Math.min(Math.max(batch, size.rows / steps), size.rows);
  const pairs = rows * (task === 'ranking' ? 1 + negatives : 1);
  const tensors = SLACK * 4 * dim * (user * size.users + item * size.items + pair * pairs);
  // The host keeps the best epoch's weights, and the starting values or the file that it writes.
  const copies = 2 * 4 * dim * (Math.min(user, 1) * size.users + Math.min(item, 1) * size.items);
  const data = BYTES.row * size.rows + BYTES.link * size.links + BYTES.id * (size.users + size.items);
  return { total: PROCESS + data + tensors + copies + bytes, tensors };
}
