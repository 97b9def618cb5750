// Runs the manual's commands and its example, on a part of the sample and for one epoch.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scripts, version } from '../../package.json';
import { useBackend } from '../core/engine/backends';
import { datasetOf, folderWith, plantedFiles, SAMPLE } from '../core/testing/fixtures';
import { train } from '../core/testing/training';
import { CLI } from './testing/session';

const ROOT = join(import.meta.dirname, '../..');
const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const blocksOf = (text, language) =>
  [...text.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, block]) => block);

function commandsOf(page) {
  const lines = blocksOf(read(page), 'sh').flatMap((block) => block.replace(/ +#.*/g, '').trim().split('\n'));
  const spans = [...read(page).matchAll(/`((?:kith|npm) [^`]+)`/g)].map(([, span]) => span);
  const commandOf = (isWhole) => (text) => ({
    text: text.replace(/^(\w+=\S+ )*/, '').replace(/^npm run -s kith -- /, 'kith '),
    isWhole,
  });
  return [...lines.map(commandOf(true)), ...spans.map(commandOf(false))];
}

const PLACEHOLDERS = [
  [/ \[[^\]]*\]/g, ''],
  [/(?<=--study )FILE/, 'study.yaml'],
  [/(?<=import )FILE|(?<=--archive --out )FILE/, 'study.kith'],
  [/(?<=--recipe --out )FILE/, 'recipe.yaml'],
  [/(?<=(--table|--recommendations) --out )FILE/, 'table.csv'],
  [/FILE/, 'figure.svg'],
  [/(?<=--bundle .*)DIR/, 'bundle'],
  [/(?<=--figure )NAME/, 'metrics'],
  [/(?<=--preset )NAME/, 'upsi-ablation'],
  [/(?<=^kith edit STUDY)/, ' --note noted'],
  [/\b(DATASET|NAME|DATA|PATH)\b(\.\.\.)?/g, 'my-data'],
  [/STUDY(\.\.\.)?/, '1'],
  ...Object.entries({ DIR: 'split', RUN: '5', ID: 'u1079', 'A,B': 'up,upsi' }),
];

function userFolder() {
  const isKept = (user) => !/^u\d+$/.test(user) || user.endsWith('9');
  const thinned = (name) =>
    readFileSync(join(SAMPLE, name), 'utf8')
      .split('\n')
      .filter((line) => line.split(',', 2).every(isKept))
      .join('\n');
  const [example] = blocksOf(read('docs/studies.md'), 'yaml');
  const folder = folderWith({
    ...Object.fromEntries(readdirSync(SAMPLE).map((name) => [`my-data/${name}`, thinned(name)])),
    'study.yaml': example.replace('../ciaodvd', 'my-data'),
  });
  cpSync(join(folder, 'my-data'), join(folder, 'resources', 'sample'), { recursive: true });
  return folder;
}

test('every kith command in the manual runs, and every mention names real options', { timeout: 300_000 }, () => {
  const cwd = userFolder();
  const kith = (text, workspace = 'shared') => {
    const words = PLACEHOLDERS.reduce((filled, [from, to]) => filled.replace(from, to), text)
      .split(' ')
      .slice(1);
    const args = [CLI, ...words, ...(words[0] === 'run' ? ['--set', 'epochs=1'] : []), '--workspace', workspace];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
    expect(status, `${text}\n${stderr}`).toBe(0);
    return stdout;
  };
  // The README starts in an empty workspace, and so does the tutorial, whose study the other pages refer to.
  const [readme, tutorial, ...others] = [...new Set(['README.md', 'docs/tutorial.md', ...PAGES])].map((page) =>
    commandsOf(page).filter(({ text }) => text.startsWith('kith ')),
  );
  const isRunnable = ({ text, isWhole }) => isWhole || /\b[A-Z]{2,}/.test(text) || text === 'kith datasets';
  for (const { text } of readme.filter(isRunnable)) kith(text, 'readme');
  const rest = [...tutorial, ...others.flat()];
  const texts = [...new Set(rest.filter(isRunnable).map(({ text }) => text))];
  const lateness = (text) => Number(text.includes('delete')) + Number(text.includes('datasets delete'));
  for (const text of texts.sort((a, b) => lateness(a) - lateness(b))) kith(text);
  expect(texts.length).toBeGreaterThan(25);

  const mentions = [...readme, ...rest].filter((command) => !isRunnable(command)).map(({ text }) => text.split(' '));
  for (const [name, uses] of Map.groupBy(mentions, (words) => words[1])) {
    const help = kith(`kith ${name} --help`);
    for (const word of [`kith ${name}`, ...uses.flat().filter((each) => each.startsWith('--'))])
      expect(help).toContain(word);
  }
});

test.each(PAGES)('%s names only scripts, pages and sections that exist', (page) => {
  for (const { text } of commandsOf(page).filter((command) => command.text.startsWith('npm ')))
    expect([...Object.keys(scripts), 'pack', 'install']).toContain(/^npm (?:run )?(?:-s )?(\S+)/.exec(text)[1]);
  for (const [link, path, section] of read(page).matchAll(/\]\(([^)#:]*)(?:#([^)]+))?\)/g)) {
    const target = path ? resolve(ROOT, dirname(page), path) : join(ROOT, page);
    expect(existsSync(target), link).toBe(true);
    const headings = section && readFileSync(target, 'utf8').match(/(?<=^#+ ).*/gm);
    if (section)
      expect(
        headings.map((text) =>
          text
            .toLowerCase()
            .replace(/[^\w -]/g, '')
            .replaceAll(' ', '-'),
        ),
        link,
      ).toContain(section);
  }
});

test('the citation, the changelog and the install command name this version', () => {
  for (const page of ['CITATION.cff', 'CHANGELOG.md', 'docs/install.md']) expect(read(page)).toContain(version);
});

test('the model of "Adding a model" learns planted structure', async () => {
  const [source] = blocksOf(read('docs/adding-a-model.md'), 'ts');
  const path = join(ROOT, '.cache', 'friendmean.ts');
  writeFileSync(path, source.replaceAll("from '..", "from '../src/core/models/baselines/.."));
  const { friendmean } = await import(path);
  await useBackend('simd');
  const { data } = await datasetOf(plantedFiles());
  const [own, reference] = [await train(data, friendmean, { batch: 256 }), await train(data, 'popularity')];
  expect(own.metrics['recall@25/full']).toBeGreaterThan(1.6 * reference.metrics['recall@25/full']);
});
