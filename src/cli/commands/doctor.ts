import { BACKEND_SUMMARIES, describeUse, UnavailableError, type DeviceReport } from '../../core/devices/types';
import type { BackendName } from '../../core/engine/backend-names';
import { InputError } from '../../core/errors';
import { print } from '../output';
import { withService, type CommonOptions } from '../session';

function describe(name: BackendName, { available, device, reason, fix }: DeviceReport): string {
  const lines = [
    BACKEND_SUMMARIES[name],
    ...(device ? [`Device: ${device.name}, ${device.memory}`] : []),
    ...(available ? [describeUse(name, device!)] : [`Missing: ${reason}`, `To fix: ${fix}`]),
  ];
  return [`${name}: ${available ? 'available' : 'not available'}`, ...lines].join('\n  ');
}

export function doctor(options: CommonOptions): Promise<void> {
  return withService(options, async ({ devices }) => {
    const backends = await devices.survey();
    const paragraphs = Object.entries(backends).map(([name, report]) => describe(name as BackendName, report));
    print(options, { backends }, paragraphs);
  });
}

export async function setUp(options: CommonOptions & { cpu?: boolean }): Promise<void> {
  try {
    (await import('../../core/devices/cuda-setup')).setUpCuda(options);
  } catch (error) {
    throw error instanceof UnavailableError ? new InputError(error.lack.join(' ')) : error;
  }
  await doctor(options);
}
