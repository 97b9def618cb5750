import { spawn, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'vitest';
import { folderWith, randomFiles } from '../../core/testing/fixtures';

export const CLI = join(import.meta.dirname, '../../../out/main/cli.js');

/**
 * The built command line, with some data and a workspace of its own. `through` is a command that starts it. Test files run
 * side by side, so it trains on one thread unless told otherwise.
 */
export function session(workspace = join(folderWith(), 'wörk 工作'), { through = [], threads = 1, ...options } = {}) {
  const data = folderWith(randomFiles({ items: 400 }));
  const [program, ...first] = [...through, process.execPath, CLI];
  const argumentsOf = ([command, ...args]) => {
    const cores = ['run', 'resume'].includes(command) ? ['--threads', String(threads)] : [];
    return [...first, command, ...cores, ...args, '--workspace', workspace];
  };
  const kith = (...args) => spawnSync(program, argumentsOf(args), { encoding: 'utf8', ...options });
  const json = (...args) => {
    const { status, stdout, stderr } = kith(...args, '--json');
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  /** Its one message. */
  const refusal = (...args) => {
    const { status, stderr } = kith(...args);
    expect([status, stderr]).toEqual([1, expect.not.stringMatching(/\n\s+at /)]);
    return stderr;
  };
  return { data, workspace, kith, json, refusal, start: (...args) => spawn(program, argumentsOf(args), options) };
}
