import { describe, expect, test, vi } from 'vitest';
import { pretendDriver } from '../testing/nvidia';
import { chosenCard } from './nvidia';

const CARDS = [
  ['NVIDIA T4', 15360, '7.5'],
  ['NVIDIA H100', 81920, '9.0'],
];

describe.runIf(process.platform === 'linux')('the card', () => {
  test.each([
    [undefined, 'NVIDIA H100', 'GPU-1f'],
    ['0,1', 'NVIDIA T4', 'GPU-0f'],
    ['GPU-1', 'NVIDIA H100', 'GPU-1f'],
    ['MIG-7', 'NVIDIA H100 (a MIG slice)', 'MIG-7'],
  ])('under CUDA_VISIBLE_DEVICES=%s is the %s', (visible, name, uuid) => {
    pretendDriver('570.86.15', ...CARDS);
    vi.stubEnv('CUDA_VISIBLE_DEVICES', visible);
    expect(chosenCard()).toMatchObject({ name, uuid });
  });

  test.each([
    [/driver 470.82 is too old/, '470.82', CARDS[0]],
    [/compute capability 5.2/, '570.1', ['GeForce GTX 980', 4096, '5.2']],
    [/hides every card/, '570.1', CARDS[0], { CUDA_VISIBLE_DEVICES: '' }],
    [/No NVIDIA driver/, '570.1', CARDS[0], { PATH: '/nowhere' }],
  ])('is refused: %s', (message, driver, card, variables = {}) => {
    pretendDriver(driver, card);
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    expect(chosenCard).toThrow(message);
  });
});
