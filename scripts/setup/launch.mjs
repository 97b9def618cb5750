import { spawn } from 'node:child_process';
import { electronBinary, installSystemPackages } from './electron.mjs';
import { fail, isInstalled, root } from './shell.mjs';

/** @typedef {{ command: string, args: string[], env?: Record<string, string> }} Program */

/** Where the user typed the command: npm moves scripts to the project's root. */
export const userFolder = process.env.INIT_CWD ?? process.cwd();

export const isModern = parseInt(process.versions.node) >= 22;

/**
 * Node 22 or newer, which better-sqlite3 needs: the system's, or else the one inside Electron.
 * @param {string[]} args
 * @returns {Program}
 */
export function modernNode(args) {
  if (isModern) return { command: process.execPath, args };
  return { command: electronBinary(), args, env: { ELECTRON_RUN_AS_NODE: '1' } };
}

/**
 * The same program, under a virtual display where Linux has no real one.
 * @param {Program} program
 * @returns {Program}
 */
export function withDisplay(program) {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return program;
  if (!isInstalled('xvfb-run') || !isInstalled('xauth')) installSystemPackages(['xvfb', 'xauth']);
  const args = ['-a', '-s', '-screen 0 1920x1600x24', program.command, ...program.args];
  return { ...program, command: 'xvfb-run', args };
}

/**
 * Runs a program in the foreground, and ends this script with its exit code if it fails.
 * @param {Program} program
 * @returns {Promise<void>}
 */
export function launch({ command, args, env }, cwd = root) {
  // WebGPU needs a Node that is not Electron's.
  const node = isModern ? { KITH_NODE: process.execPath } : {};
  const child = spawn(command, args, { cwd, stdio: 'inherit', env: { ...node, ...process.env, ...env } });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM'])) process.on(signal, () => child.kill(signal));
  child.on('error', (error) => fail(error.message));
  return new Promise((resolve) => child.on('exit', (code) => (code === 0 ? resolve() : process.exit(code ?? 1))));
}
