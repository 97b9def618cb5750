import readExcelFile from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { MODELS } from '../models/registry';
import { finishedStudy } from '../testing/studies';
import { renderResults } from '.';
import { citationOf } from './citations';
import { renderTable } from './table-formats';

function rendered(patterns, options, format, view = {}) {
  const { study, results } = finishedStudy(patterns, options);
  return renderResults({ runs: { read: (run) => results[run] } }, study, view, format);
}

test('a table marks the best, the second, significance and the relative gain', async () => {
  const latex = await rendered({ popularity: [0, 50], up: [50, 0, 0, 0], ups: [0], mf: [50, 0] }, {}, 'tex');
  expect(latex).toContain('Popularity & 0.5000 & 0.5000 &  \\\\');
  expect(latex).toMatch(/^UP & \\underline\{0\.7500\}\\rlap\{\$\^\{\*\*\*\}\$\} .* \+50\.0\\% /m);
  expect(latex).toContain('UPS & \\textbf{1.0000}');
  expect(latex).toContain('MF (adapted) & 0.5000 & 0.5000 & +0.0\\%');
});

test('the lowest error is the best, and the base can be chosen', async () => {
  const markdown = await rendered({ bias: [2], mf: [1, 1.5] }, { task: 'rating' }, 'md', {
    against: 'mf',
    metric: 'mae',
  });
  expect(markdown).toContain('| MF | **1.0000** | **1.0000** |  |');
  expect(markdown).toMatch(/\| Biases \| <ins>2\.0000<\/ins>.*\| \+100\.0% \|/);
});

test("users' text stays text in every format", async () => {
  const text = '=A1|<b>*x*&\\y_$';
  const table = {
    caption: text,
    columns: [{ label: 'HR' }],
    rows: [{ label: text, cells: [{ value: -0.25, p: 0.5 }] }],
  };
  expect(await renderTable(table, 'tex')).toContain(
    '\\caption{=A1\\textbar{}\\textless{}b\\textgreater{}*x*\\&\\textbackslash{}y\\_\\$}',
  );
  expect(await renderTable(table, 'md')).toContain('| =A1\\|\\<b\\>\\*x\\*\\&\\\\y\\_\\$ |');
  expect(await renderTable(table, 'csv')).toBe(`Model,HR,HR p\n"'${text}",-0.25,0.5\n`);
  const [{ data }] = await readExcelFile(await renderTable(table, 'xlsx'));
  expect(data[1]).toEqual([text, -0.25, 0.5]);
});

test('every published model has a citation, and no two sources share a key', () => {
  const sources = new Set(MODELS.filter(({ name }) => name !== 'blend').map(({ name }) => citationOf(name)));
  expect(new Set([...sources].map(({ key }) => key)).size).toBe(sources.size);
});
