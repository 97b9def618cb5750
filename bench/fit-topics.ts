// A program of its own, since TensorFlow.js loads only when bundled: VIEW OUT THREADS. It fits UPSI's topics and times that.
import { readFileSync, writeFileSync } from 'node:fs';
import { deserialize } from 'node:v8';
import type { TrainingView } from '../src/core/data/split';
import { useBackend } from '../src/core/engine/backends';
import { fitTopics } from '../src/core/models/shared/topics';
import { documentsOf } from '../src/core/models/upsi/items';
import { preferenceSettings } from '../src/core/models/upsi/settings';

const [view, out, threads] = process.argv.slice(2);
const { dim, raters } = preferenceSettings.parse({});
await (await useBackend('simd')).setThreads(Number(threads));
const documents = documentsOf(deserialize(readFileSync(view)) as TrainingView, raters);
const began = performance.now();
const { vocabulary, lambda } = await fitTopics(documents, dim);
console.log((performance.now() - began) / 1000);
const lists = { offsets: documents.offsets, columns: documents.columns, vocabulary, lambda };
writeFileSync(
  out,
  JSON.stringify(lists, (_, value: unknown) => (ArrayBuffer.isView(value) ? [...(value as Int32Array)] : value)),
);
