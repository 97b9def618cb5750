// Whether a study's numbers could be had again.

export interface Verified {
  run: string;
  label: string;
  /** The largest difference in any test metric. Null if the run could not be repeated. */
  gap: number | null;
  verdict: 'identical' | 'agrees' | 'differs';
  /** Why it may differ. */
  remark: string;
}

/** Another processor or backend rounds differently, which moves a few ranks. Training adds those differences up. */
export const TOLERANCES = { rescored: 0.002, retrained: 0.01 };

export function describeVerification(runs: Verified[], retrain: boolean): string {
  const differing = runs.filter(({ verdict }) => verdict === 'differs').length;
  const source = retrain ? 'training again' : 'scoring the stored weights again';
  if (differing > 0) return `${differing} of ${runs.length} runs differ from what ${source} gives.`;
  return `Every run has the metrics that ${source} gives.${retrain ? '' : ' That does not show how the weights were trained.'}`;
}
