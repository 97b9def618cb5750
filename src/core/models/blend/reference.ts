import type { ModelReference } from '../contract';

export const REFERENCE: ModelReference = { source: '', formula: '', choices: [] };
