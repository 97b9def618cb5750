import { delimited } from './delimited';
import type { Format } from './format';
import { mat } from './mat';

/** The first format that detects a file opens it. */
export const FORMATS: Format[] = [delimited, mat];
