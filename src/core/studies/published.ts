// Figures from papers. They appear only under this label, beside a comparison, and never in its rows or charts.
import type { DatasetSummary } from '../data/dataset';

export interface PublishedFigures {
  label: string;
  /** Why they cannot be set against Kith's. */
  caveat: string;
  /** By model name. */
  values: Record<string, number>;
}

const CIAO_DVD = { users: 17_615, items: 16_121, interactions: 72_345 };

export function publishedFor({ users, items, interactions }: DatasetSummary): PublishedFigures | null {
  if (users !== CIAO_DVD.users || items !== CIAO_DVD.items || interactions !== CIAO_DVD.interactions) return null;
  return {
    label: 'HR on CiaoDVD as the UPSI paper reports it, not measured by Kith',
    caveat: "The paper states neither its cut-off nor its candidates, so its figures do not compare with Kith's.",
    values: { up: 0.3955, ups: 0.4255, 'ups-a': 0.4523, upsi: 0.4856 },
  };
}
