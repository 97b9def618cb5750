// Refuses a run that cannot fit, and says what would.
import { TENSOR_LIMIT } from '../engine/limits';
import type { Task } from '../data/protocol';
import { InputError } from '../errors';
import type { DataSize, ModelDefinition, Settings } from '../models/contract';
import { memoryNeed, type Need } from '../models/footprint';
import { formatBytes } from '../text';

/** The run's need in MiB. `memory` is the machine's, in bytes. */
export function requireRoom(
  definition: ModelDefinition,
  settings: Settings,
  task: Task,
  size: DataSize,
  memory: number,
): number {
  const needOf = (changes: Settings): Need => memoryNeed(definition, { ...settings, ...changes }, task, size);
  const fits = ({ total, tensors }: Need): boolean => total <= memory && tensors <= TENSOR_LIMIT;
  const need = needOf({});
  if (fits(need)) return Math.ceil(need.total / 2 ** 20);

  // For each setting, how many halvings make it fit. The one that takes fewest is named.
  const remedies = Object.entries(settings).flatMap(([name, given]) => {
    for (
      let halvings = 1, value;
      typeof given === 'number' && (value = Math.floor(given / 2 ** halvings));
      halvings++
    ) {
      if (!definition.settings.safeParse({ ...settings, [name]: value }).success) break;
      if (fits(needOf({ [name]: value }))) return { halvings, advice: `Lower ${name} from ${given} to ${value}.` };
    }
    return [];
  });
  const [{ advice } = { advice: 'No one setting makes it fit. Keep fewer rows, for example with a k-core.' }] =
    remedies.sort((a, b) => a.halvings - b.halvings);
  const lack =
    need.total > memory
      ? `${formatBytes(need.total)} of memory, and this machine has ${formatBytes(memory)}`
      : `${formatBytes(need.tensors)} for its tensors, and a run can hold ${formatBytes(TENSOR_LIMIT)}`;
  throw new InputError(`${definition.label} would need about ${lack}. ${advice}`);
}
