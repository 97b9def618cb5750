// All that the window and the main process can say to each other.
import type { DatasetInfo } from '../core/data/dataset';
import type { Task } from '../core/data/protocol';
import type { FigureName, ImageFormat } from '../core/figures';
import type { Catalogue } from '../core/studies/catalogue';
import type { Comparison } from '../core/studies/comparison';
import type { LiveStudy, StudyListing, StudyPlan, StudyRequest } from '../core/studies/types';

export interface Overview {
  datasets: DatasetInfo[];
  studies: StudyListing[];
}

/** Calls that open or write something give its id or path, or null if the user backed out. */
export interface Calls {
  overview(): Overview;
  catalogue(task: Task): Catalogue;
  openDataset(source: 'folder' | 'files' | 'sample'): string | null;
  cancelOpening(): void;
  planStudy(dataset: string, request: StudyRequest): StudyPlan;
  startStudy(dataset: string, request: StudyRequest): string;
  study(id: string): LiveStudy;
  compare(id: string, metric: string): Comparison;
  cancelStudy(id: string): void;
  resumeStudy(id: string): string;
  exportFigure(id: string, figure: FigureName, metric: string, format: ImageFormat): string | null;
  exportSplit(id: string): string | null;
  setTheme(theme: 'light' | 'dark' | 'system'): void;
}

/** Only the preload script makes these, so that the page itself can never name a path. */
export interface PreloadCalls {
  openPaths(paths: string[]): string | null;
}

export type Notice = { kind: 'open'; source: Parameters<Calls['openDataset']>[0] } | { kind: 'reading'; name: string };

/** Electron would wrap a thrown error's message in words of its own. */
export type Reply<Value> = { value: Value } | { error: string };

export interface Bridge {
  call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>): Promise<Reply<ReturnType<Calls[Name]>>>;
  openDropped(files: File[]): Promise<Reply<string | null>>;
  /** Returns the way to stop listening. */
  onNotice(listener: (notice: Notice) => void): () => void;
}

export const CHANNELS = { page: 'page:', preload: 'preload:', notice: 'notice' } as const;
