import type { Better } from '../model/units.ts';

export function metricFromName(name: string): { unit: string; better: Better | null; info?: boolean; exact?: boolean } {
  const time = /_(ns|us|ms|s)$/.exec(name)?.[1];
  if (/tps|tok_s|tokens_per_s/.test(name)) return { unit: 'tok/s', better: 'higher' };
  if (/throughput|qps/.test(name)) return { unit: '', better: 'higher' };
  if (time) return { unit: time, better: 'lower' };
  if (/_bytes$/.test(name)) return { unit: 'B', better: 'lower' };
  return { unit: '', better: /latency|time/.test(name) ? 'lower' : null };
}
