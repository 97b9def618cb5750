import { Command, Option } from 'commander';
import { DEFAULT_SPLIT, SPLIT_EXAMPLES } from '../core/data/protocol';
import { messageOf } from '../core/errors';
import { FIGURE_NAMES } from '../core/figures';
import { VERSION } from '../core/version';
import { appended, commaList, decimal, wholeNumber } from './arguments';
import type { ExportOptions } from './commands/export';
import type { RunOptions } from './commands/run';
import type { CommonOptions } from './session';

const program = new Command('kith')
  .description('Train and compare social recommenders on local rating and trust files.')
  .version(VERSION)
  .option('--workspace <dir>', 'where studies are kept (default: $KITH_WORKSPACE, or your data folder)')
  .option('--json', 'print the result as JSON')
  .configureHelp({ showGlobalOptions: true })
  .hook('preAction', (root, chosen) => {
    for (const [key, value] of Object.entries(root.opts())) chosen.setOptionValue(key, value);
  });

function command(usage: string, description: string): Command {
  return program.command(usage).description(description);
}

function training(base: Command): Command {
  return base
    .option('--threads <n>', 'cores to use in all (default: every core)', wholeNumber(1))
    .option('--jobs <n>', 'runs at once (default: one for each thread)', wholeNumber(1));
}

const metricOption = (about: string): Option =>
  new Option('--metric <name>', `${about}, such as ndcg@10/full or mae (default: hr@10/sampled99, or rmse)`);

// Each command is loaded when it runs, so that a quick one does not wait for TensorFlow.js or ECharts.

command('inspect <path...>', 'Show what Kith reads from a folder or some files').action(
  async (paths: string[], options: CommonOptions) => (await import('./commands/inspect')).inspect(paths, options),
);

command('models [name...]', 'List the models, or the settings of those named').action(
  async (names: string[], options: CommonOptions) => (await import('./commands/models')).models(names, options),
);

training(command('run <path...>', 'Train models on a dataset and score them on its test rows'))
  .requiredOption('--models <names>', 'such as up,ups,ups-a,upsi; see "kith models"', commaList)
  .option('--task <task>', 'ranking or rating', 'ranking')
  .option('--split <split>', SPLIT_EXAMPLES, DEFAULT_SPLIT)
  .option('--split-seed <n>', 'seed of the split and its sampled negatives', wholeNumber(0), 0)
  .option('--min-rating <r>', 'keep only ratings of at least r', decimal)
  .option('--linked-only', 'keep only users with a link')
  .option('--core <k>', 'keep only users and items with at least k interactions', wholeNumber(1))
  .option('--seeds <n>', 'runs of each model, with seeds 0 to n − 1', wholeNumber(1), 1)
  .option('--set <key=value>', 'a setting such as dim=64, or upsi.dim=64 for one model; repeatable', appended)
  .option('--backend <name>', 'auto or simd', 'auto')
  .action(async (paths: string[], options: RunOptions) => (await import('./commands/run')).run(paths, options));

training(command('resume <study>', "Train a study's cancelled, interrupted and failed runs again")).action(
  async (study: string, options: CommonOptions) => (await import('./commands/run')).resume(study, options),
);

command('list', 'List the studies in the workspace').action(async (options: CommonOptions) =>
  (await import('./commands/list')).list(options),
);

command('compare <study>', "Show a study's models side by side, and what each adds")
  .addOption(metricOption('the metric of the gains'))
  .action(async (study: string, options: CommonOptions & { metric?: string }) =>
    (await import('./commands/compare')).compare(study, options),
  );

command('export <study>', "Write one of a study's figures, or its split")
  .addOption(new Option('--figure <name>', 'a chart').choices(FIGURE_NAMES).conflicts('split'))
  .option('--split', 'the training, validation and test rows, links and item content, as TSV files')
  .addOption(metricOption('the metric to draw'))
  .requiredOption('--out <path>', 'a .svg or .png file for a figure, a folder for a split')
  .action(async (study: string, options: ExportOptions) => (await import('./commands/export')).write(study, options));

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// Commander would otherwise expect Electron's argument layout when Electron serves as Node.
program.parseAsync(process.argv, { from: 'node' }).catch((error) => {
  console.error(`error: ${messageOf(error)}`);
  process.exitCode = 1;
});
