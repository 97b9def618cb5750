import { Command, Option } from 'commander';
import { DEFAULT_SPLIT, FULL_USERS, SPLIT_EXAMPLES } from '../core/data/protocol';
import { messageOf } from '../core/errors';
import { DATASET_FIGURE_NAMES } from '../core/figures/dataset';
import { STUDY_FIGURE_NAMES } from '../core/figures/study';
import { SIZE_NAMES } from '../core/figures/styling';
import { PRESETS } from '../core/studies/presets';
import { VERSION } from '../core/version';
import { appended, commaList, decimal, wholeNumber } from './arguments';
import type { CompareOptions } from './commands/compare';
import type { ExportOptions } from './commands/export';
import type { GraphOptions } from './commands/graph';
import type { RecommendOptions } from './commands/recommend';
import type { InspectOptions } from './commands/inspect';
import type { RunOptions } from './commands/run';
import { safe } from './output';
import type { CommonOptions } from './session';

const program = new Command('kith')
  .description('Train and compare social recommenders on local rating and trust files.')
  .version(VERSION)
  .addHelpText('after', '\nInstalled, "kith" without a command opens the window.')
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
    .option('--jobs <n>', 'most runs at once, as far as memory allows (default: one for each thread)', wholeNumber(1));
}

function reading(base: Command): Command {
  return base
    .option(
      '--map <file=holds[:columns]>',
      'what a file holds, such as a.csv=interactions:user,item,-,rating; repeatable',
      appended,
    )
    .option('--header <file=yes|no>', "whether a file's first row names its columns; repeatable", appended);
}

function splitting(base: Command): Command {
  return reading(base)
    .option('--split <split>', `${SPLIT_EXAMPLES} (default: ${DEFAULT_SPLIT})`)
    .option('--split-seed <n>', 'seed of the split and its sampled negatives (default: 0)', wholeNumber(0))
    .option('--min-rating <r>', 'keep only ratings of at least r', decimal)
    .option('--linked-only', 'keep only users with a link')
    .option('--core <k>', 'keep only users and items with at least k interactions', wholeNumber(1));
}

function drawing(base: Command): Command {
  return base
    .addOption(new Option('--size <name>', "a figure's width and size of type").choices(SIZE_NAMES))
    .option(
      '--style <key=value>',
      'such as title=Ablation, font=8, dpi=600, yMin=0.5 or legend=top; repeatable',
      appended,
    );
}

const metricOption = (about: string): Option =>
  new Option('--metric <name>', `${about}, such as ndcg@10/full or mae (default: hr@10/sampled99, or rmse)`);

// Each command is loaded when it runs, so that a quick one does not wait for TensorFlow.js or ECharts.

drawing(splitting(command('inspect <path...>', 'Show what Kith reads from a folder, an archive or some files')))
  .option('--profile', "also the network's shape, whether it carries signal, and in JSON the distributions")
  .addOption(new Option('--figure <name>', 'write a chart').choices(DATASET_FIGURE_NAMES))
  .option('--out <path>', 'a .pdf, .svg, .png, .tex or .csv file for the chart')
  .action(async (paths: string[], options: InspectOptions) =>
    (await import('./commands/inspect')).inspect(paths, options),
  );

const datasets = command('datasets', 'List, rename or delete the datasets in the workspace').action(
  async (options: CommonOptions) => (await import('./commands/datasets')).list(options),
);
datasets
  .command('rename <dataset> <name>')
  .description('Rename a dataset, given by its name or hash')
  .action(async (dataset: string, name: string, options: CommonOptions) =>
    (await import('./commands/datasets')).rename(dataset, name, options),
  );
datasets
  .command('delete <dataset>')
  .description('Delete a dataset with its studies')
  .option('--yes', 'do it; otherwise only say what would go')
  .action(async (dataset: string, options: CommonOptions) =>
    (await import('./commands/datasets')).remove(dataset, options),
  );

command('models [name...]', 'List the models, or the settings of those named').action(
  async (names: string[], options: CommonOptions) => (await import('./commands/models')).models(names, options),
);

splitting(training(command('run [path...]', 'Train models on a dataset and score them on its test rows')))
  .option('--models <names>', 'such as up,ups,ups-a,upsi; see "kith models"', commaList)
  .option('--task <task>', 'ranking or rating (default: ranking)')
  .option('--seeds <n>', 'runs of each model, with seeds 0 to n − 1 (default: 1)', wholeNumber(1))
  .option('--full-users <n>', `most test users for whom all items are ranked (default: ${FULL_USERS})`, wholeNumber(1))
  .option('--set <key=value>', 'a setting such as dim=64, or upsi.dim=64 for one model; repeatable', appended)
  .option('--sweep <key=values>', 'such as dim=16,32,64; repeatable, for every combination', appended)
  .option('--search <n>', 'n trials of a random search for each model, chosen on validation', wholeNumber(1))
  .option('--network', 'also train with the links removed, and shuffled')
  .addOption(new Option('--preset <name>', "one of the papers' experiments").choices(PRESETS.map(({ name }) => name)))
  .option('--study <file>', 'a YAML study file; other options override it')
  .option('--name <text>', "the study's name")
  .option('--backend <name>', 'auto, simd, cuda or webgpu; see "kith doctor" (default: auto)')
  .action(async (paths: string[], options: RunOptions) => (await import('./commands/run')).run(paths, options));

training(command('resume <study>', "Train a study's cancelled, interrupted and failed runs again")).action(
  async (study: string, options: CommonOptions) => (await import('./commands/run')).resume(study, options),
);

command('doctor', 'List each backend, its device, and what is missing').action(async (options: CommonOptions) =>
  (await import('./commands/doctor')).doctor(options),
);

command('setup-cuda', 'Install what the cuda backend needs, from conda-forge')
  .option('--cpu', 'a libtensorflow without CUDA, to check the backend on a machine without a GPU')
  .action(async (options: CommonOptions) => (await import('./commands/doctor')).setUp(options));

command('list [word...]', 'List the studies in the workspace, or those that match every word').action(
  async (words: string[], options: CommonOptions) => (await import('./commands/studies')).list(words, options),
);

command('edit <study>', 'Rename or annotate a study')
  .option('--name <text>', 'its new name')
  .option('--note <text>', 'your note on it')
  .action(async (study: string, options: CommonOptions) => (await import('./commands/studies')).edit(study, options));

command('delete <study>', 'Delete a study with its trained models')
  .option('--yes', 'do it; otherwise only say what would go')
  .action(async (study: string, options: CommonOptions) => (await import('./commands/studies')).remove(study, options));

const againstOption = (): Option =>
  new Option('--against <model>', 'test all others against it, such as bpr or upsi,dim=16');

command('compare <study...>', 'Show the models of one or more studies side by side, and what each adds')
  .addOption(metricOption('the metric of the gains'))
  .addOption(againstOption())
  .option('--slices', 'also by user activity, number of friends and item popularity')
  .option('--reach', 'also coverage, novelty and popularity bias')
  .action(async (studies: string[], options: CompareOptions) =>
    (await import('./commands/compare')).compare(studies, options),
  );

drawing(command('export <study>', "Write a study's figures, table, recipe, split or recommendations"))
  .addOption(new Option('--figure <name>', 'a chart').choices(STUDY_FIGURE_NAMES))
  .option('--table', 'the results, as a .tex, .md, .csv or .xlsx file')
  .option('--recipe', 'the study, as a YAML file for "kith run --study"')
  .option('--bundle', 'all figures and tables, methods, BibTeX and the recipe, in a new folder')
  .option('--archive', 'the study with its data, results and weights, as one .kith file for a colleague')
  .option('--split', 'the training, validation and test rows, links and item content, as TSV files')
  .option('--recommendations', "everyone's top items, as a CSV file")
  .option('--run <id>', "whose recommendations (default: each model's first run)")
  .option('--top <k>', 'items for each user', wholeNumber(1), 10)
  .addOption(metricOption('the metric to draw'))
  .addOption(againstOption())
  .requiredOption(
    '--out <path>',
    'a .pdf, .svg, .png, .tex or .csv file for a figure, a folder for a split or a bundle',
  )
  .action(async (study: string, options: ExportOptions) => (await import('./commands/export')).write(study, options));

command('import <file>', 'Add a study that "kith export --archive" wrote').action(
  async (path: string, options: CommonOptions) => (await import('./commands/archive')).importStudy(path, options),
);

command('verify <study>', "Score a study's stored weights again, and compare the metrics")
  .option('--retrain', 'train each run again from its recipe instead')
  .action(async (study: string, options: CommonOptions) => (await import('./commands/archive')).verify(study, options));

drawing(command('recommend <run>', "Show a user's top items under a run, and why"))
  .requiredOption('--user <id>', "as in the dataset's files")
  .option('--top <k>', 'items to list', wholeNumber(1), 10)
  .option('--explain', 'the parts of each score, and the effect of removing each friend and past item')
  .option('--why-not <item>', 'explain any other item')
  .option('--without-friend <id>', 'switch a friend off; repeatable', appended)
  .option('--without-item <id>', 'switch a past item off; repeatable', appended)
  .option('--variants', "each item's rank under UP, UPS, UPS-A and UPSI")
  .option('--out <path>', 'write the explanation of the first item, or of --why-not, as a figure')
  .action(async (run: string, options: RecommendOptions) =>
    (await import('./commands/recommend')).recommend(run, options),
  );

reading(command('graph <path...>', "Draw a dataset's communities, one of them, or the view around a user"))
  .addOption(new Option('--community <n>', 'numbered from 1, the largest first').conflicts('user'))
  .option('--user <id>', "as in the dataset's files")
  .addOption(new Option('--hops <n>', 'how far around the user').choices(['1', '2']))
  .option('--shared-items', 'also the items that the user shares with neighbours')
  .option('--hyperedges', "the user's hyperedges, as hulls")
  .option('--matrix', "the user's hyperedges, as a matrix")
  .option('--amount <n>', 'draw n times as much', wholeNumber(1))
  .requiredOption('--out <path>', 'a .svg, .pdf, .png or .graphml file')
  .action(async (paths: string[], options: GraphOptions) => (await import('./commands/graph')).graph(paths, options));

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// Commander would otherwise expect Electron's argument layout when Electron serves as Node.
program.parseAsync(process.argv, { from: 'node' }).catch((error) => {
  console.error(`error: ${safe(messageOf(error))}`);
  process.exitCode = 1;
});
