import type { EChartsOption } from 'echarts';
import { useEffect, useRef, type ReactElement } from 'react';
import { init } from '../../core/figures/echarts';

export function Chart({
  option,
  label,
  height,
}: {
  option: EChartsOption;
  label: string;
  height: number;
}): ReactElement {
  const element = useRef<HTMLDivElement>(null);
  const chart = useRef<ReturnType<typeof init>>(null);

  useEffect(() => {
    const instance = (chart.current = init(element.current, null, { renderer: 'svg' }));
    const observer = new ResizeObserver(() => instance.resize());
    observer.observe(element.current!);
    return () => {
      observer.disconnect();
      instance.dispose();
    };
  }, []);
  // Merging keeps the tooltip and the legend's selection while new epochs arrive.
  useEffect(() => chart.current!.setOption(option, { replaceMerge: ['series'] }), [option]);

  return <div ref={element} role="img" aria-label={label} style={{ height }} />;
}
