import { delimited } from './delimited';
import type { Format } from './format';

/** The first format that detects a file opens it. */
export const FORMATS: Format[] = [delimited];
