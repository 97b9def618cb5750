// What each call from the window must look like.
import { z } from 'zod';
import { HOLDINGS, ROLES } from '../core/data/mapping';
import { DIRECTORY_COLUMNS } from '../core/data/profile/directory';
import { TASKS } from '../core/data/protocol';
import { MOST_TOP } from '../core/explain/types';
import { SCENE_FORMATS } from '../core/explore/scene';
import { graphQuerySchema, hyperedgeSchema, sceneSchema } from '../core/explore/schemas';
import { plotSchema, stylingSchema } from '../core/figures/schemas';
import { FIGURE_FORMATS } from '../core/figures/styling';
import { TABLE_FORMATS } from '../core/report/table';
import { protocolSchema as protocol, requestSchema as request } from '../core/studies/request-schema';
import type { AllCalls } from '../preload/contract';

const [text, count, flag] = [z.string(), z.int().min(0), z.boolean()];
const view = z.object({ metric: text, against: text }).partial();
const choice = z
  .object({ holds: z.enum(HOLDINGS), columns: z.array(z.enum(Object.values(ROLES).flat())), header: flag })
  .partial()
  .extend({ file: text });
const directory = z.object({
  of: z.enum(['users', 'items']),
  search: text,
  sort: z.enum(DIRECTORY_COLUMNS),
  isDescending: flag,
  from: count,
  count: count.max(1000),
});

const ids = z.array(text);
const asked = z.object({
  user: text,
  top: count,
  without: z.object({ friends: ids, items: ids }).partial().optional(),
});

export const ARGUMENTS: { [Name in keyof AllCalls]: z.ZodType<Parameters<AllCalls[Name]>> } = {
  overview: z.tuple([]),
  catalogue: z.tuple([z.enum(TASKS)]),
  openDataset: z.tuple([z.enum(['folder', 'files', 'sample', 'archive'])]),
  openPaths: z.tuple([z.array(text)]),
  openMapped: z.tuple([z.array(choice)]),
  remapDataset: z.tuple([text]),
  cancelOpening: z.tuple([]),
  renameDataset: z.tuple([text, text]),
  deleteDataset: z.tuple([text]),
  profile: z.tuple([text]),
  directory: z.tuple([text, directory]),
  funnel: z.tuple([text, protocol]),
  explore: z.tuple([text, graphQuerySchema]),
  hyperedge: z.tuple([text, hyperedgeSchema, text, text.optional()]),
  suggest: z.tuple([text]),
  recommend: z.tuple([text, asked]),
  explain: z.tuple([text, asked, ids.max(MOST_TOP)]),
  ranksAcross: z.tuple([text, asked]),
  spellOut: z.tuple([text, request.partial()]),
  planStudy: z.tuple([text, request]),
  startStudy: z.tuple([text, request]),
  studyOfRun: z.tuple([text]),
  study: z.tuple([text]),
  compare: z.tuple([ids, view]),
  slices: z.tuple([text, text]),
  reach: z.tuple([text]),
  editStudy: z.tuple([text, z.object({ name: text, annotation: text }).partial()]),
  deleteStudy: z.tuple([text]),
  recipe: z.tuple([text]),
  openStudyFile: z.tuple([]),
  saveStudyFile: z.tuple([text, request]),
  pauseQueue: z.tuple([flag]),
  putFirst: z.tuple([text]),
  renderTable: z.tuple([text, view, z.enum(TABLE_FORMATS).exclude(['xlsx'])]),
  exportTable: z.tuple([text, view, z.enum(TABLE_FORMATS)]),
  exportRecipe: z.tuple([text]),
  exportBundle: z.tuple([text, view, stylingSchema]),
  cancelStudy: z.tuple([text]),
  resumeStudy: z.tuple([text]),
  exportPlot: z.tuple([plotSchema, stylingSchema, z.enum(FIGURE_FORMATS), text]),
  renderPlot: z.tuple([plotSchema, stylingSchema, z.enum(FIGURE_FORMATS)]),
  exportScene: z.tuple([
    sceneSchema,
    z.enum(SCENE_FORMATS),
    z.object({ source: text, asMatrix: flag.optional(), selected: hyperedgeSchema.optional() }),
  ]),
  exportRecommendations: z.tuple([text, z.int().min(1).max(MOST_TOP)]),
  cancelExport: z.tuple([]),
  exportArchive: z.tuple([text]),
  verifyStudy: z.tuple([text, flag]),
  cancelVerifying: z.tuple([]),
  exportSplit: z.tuple([text]),
  surveyDevices: z.tuple([]),
  setTheme: z.tuple([z.enum(['light', 'dark', 'system'])]),
};
