// All that the window and the main process can say to each other.
import type { Verified } from '../core/archive/verdict';
import type { DatasetInfo } from '../core/data/dataset';
import type { Choice } from '../core/data/mapping';
import type { Task } from '../core/data/protocol';
import type { Questions } from '../core/desk';
import type { DeviceReports } from '../core/devices/types';
import type { HyperedgeKey, Scene, SceneFormat } from '../core/explore/scene';
import type { Plot } from '../core/figures/plot';
import type { FigureFormat, Styling } from '../core/figures/styling';
import type { TableFormat } from '../core/report/table';
import type { Catalogue } from '../core/studies/catalogue';
import type { Compared, View } from '../core/studies/comparison';
import type { QueueState } from '../core/studies/queue';
import type { LiveStudy, StudyListing, StudyRequest } from '../core/studies/types';
import type { Imported } from '../core/tasks/protocol';

export interface Overview {
  datasets: DatasetInfo[];
  studies: StudyListing[];
  queue: QueueState;
}

export type Source = 'folder' | 'files' | 'sample' | 'archive';

/** Calls that open or write something give its id or path, or null if the user backed out. */
export interface Calls extends Questions {
  overview(): Overview;
  catalogue(task: Task): Catalogue;
  openDataset(source: Source): Imported | null;
  /** Reads the files of the last preview. */
  openMapped(choices: Choice[]): Imported | null;
  /** Previews the files that a dataset came from. */
  remapDataset(id: string): Imported | null;
  cancelOpening(): void;
  renameDataset(id: string, name: string): void;
  deleteDataset(id: string): void;
  startStudy(dataset: string, request: StudyRequest): string;
  study(id: string): LiveStudy;
  studyOfRun(run: string): LiveStudy;
  compare(ids: string[], view: View): Compared[];
  editStudy(id: string, changes: { name?: string; annotation?: string }): void;
  deleteStudy(id: string): void;
  /** The request that makes a study again, without what repeats a default, and its command line. */
  recipe(id: string): { request: StudyRequest; command: string };
  openStudyFile(): Partial<StudyRequest> | null;
  saveStudyFile(dataset: string, request: StudyRequest): string | null;
  pauseQueue(isPaused: boolean): void;
  putFirst(id: string): void;
  cancelStudy(id: string): void;
  resumeStudy(id: string): string;
  /** Bytes for a PNG or a PDF, and otherwise text. */
  renderPlot(plot: Plot, styling: Styling, format: FigureFormat): string | Uint8Array;
  exportPlot(plot: Plot, styling: Styling, format: FigureFormat, name: string): string | null;
  exportScene(
    scene: Scene,
    format: SceneFormat,
    options: { source: string; asMatrix?: boolean; selected?: HyperedgeKey },
  ): string | null;
  exportRecommendations(run: string, top: number): string | null;
  cancelExport(): void;
  renderTable(id: string, view: View, format: Exclude<TableFormat, 'xlsx'>): string;
  exportTable(id: string, view: View, format: TableFormat): string | null;
  exportRecipe(id: string): string | null;
  exportBundle(id: string, view: View, styling: Styling): string | null;
  exportArchive(id: string): string | null;
  verifyStudy(id: string, retrain: boolean): Verified[] | null;
  cancelVerifying(): void;
  exportSplit(id: string): string | null;
  surveyDevices(): DeviceReports;
  setTheme(theme: 'light' | 'dark' | 'system'): void;
}

/** Only the preload script makes these, so that the page itself can never name a path. */
export interface PreloadCalls {
  openPaths(paths: string[]): Imported | null;
}

export type AllCalls = Calls & PreloadCalls;

export type Notice =
  | { kind: 'exporting' | 'verifying'; fraction: number }
  | { kind: 'open'; source: Source }
  | { kind: 'reading'; doing: string; fraction: number };

/** Electron would wrap a thrown error's message in words of its own. */
export type Reply<Value> = { value: Value } | { error: string };

export interface Bridge {
  call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>): Promise<Reply<ReturnType<Calls[Name]>>>;
  openDropped(files: File[]): Promise<Reply<Imported | null>>;
  /** Returns the way to stop listening. */
  onNotice(listener: (notice: Notice) => void): () => void;
}

export const CHANNELS = { page: 'page:', preload: 'preload:', notice: 'notice' } as const;
