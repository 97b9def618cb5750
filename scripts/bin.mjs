#!/usr/bin/env node
// The installed `kith`: the command line, or without a command the window.
import { fileURLToPath } from 'node:url';
import { isModern, launch, modernNode } from './setup/launch.mjs';

const CLI = new URL('../out/main/cli.js', import.meta.url);
const args = process.argv.slice(2);
const isWindowOption = (/** @type {string} */ arg, /** @type {number} */ i) =>
  arg === '--workspace' || args[i - 1] === '--workspace' || /^--[\w-]+=/.test(arg);

if (args.every(isWindowOption)) await (await import('./setup/window.mjs')).openWindow(args, process.cwd());
else if (isModern) await import(CLI.href);
else await launch(modernNode([fileURLToPath(CLI), ...args]), process.cwd());
