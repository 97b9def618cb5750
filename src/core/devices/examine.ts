// Starts a backend and checks its arithmetic. It runs in a worker, since a bad driver may take the process down.
import type { BackendName } from '../engine/backend-names';
import { useBackend } from '../engine/backends';
import { CASE_NAMES, errorOf, TOLERANCE } from '../engine/operations/cases';
import { messageOf } from '../errors';
import { listed } from '../text';
import { unavailable, UnavailableError, type DeviceReport } from './types';

const FIX = 'Update the graphics driver. For cuda, run "kith setup-cuda" again. The simd backend works meanwhile.';

export async function examine(name: BackendName): Promise<DeviceReport> {
  try {
    const { device } = await useBackend(name);
    const wrong: string[] = [];
    for (const each of name === 'simd' ? [] : CASE_NAMES)
      if (!((await errorOf(each, 1, 40, 9)) < TOLERANCE)) wrong.push(each);
    if (wrong.length === 0) return { available: true, device, reason: null, fix: null };
    return { ...unavailable([`It gives wrong results for ${listed(wrong)}.`, FIX]), device };
  } catch (error) {
    return unavailable(
      error instanceof UnavailableError ? error.lack : [`It fails: ${messageOf(error).split('\n')[0]}`, FIX],
    );
  }
}
