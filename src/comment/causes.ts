import type { Cause } from '../model/causes.ts';
import type { Report } from '../model/report.ts';
import { listSome, quote } from '../model/text.ts';
import { prose } from './escape.ts';

export const MAX_LINES = 8;

/** One upgrade is behind every case, and is told once. */
function withoutRepeats(causes: readonly Cause[], most: number, mostLines = MAX_LINES): Cause[] {
  const told = new Set<string>();
  const shown: Cause[] = [];
  for (const cause of causes) {
    const lines = cause.lines.slice(0, mostLines).filter((line) => cause.profiles || !told.has(line));
    for (const line of lines) told.add(line);
    if (lines.length > 0 && shown.push({ ...cause, lines }) >= most) break;
  }
  return shown;
}

function where({ cases, hardware }: Cause, { baselines }: Pick<Report, 'baselines'>): string {
  const named = cases.filter(Boolean).map(quote);
  return `${named.length > 0 ? ` in ${listSome(named, 2)}` : ''}${baselines.length > 1 ? ` on ${quote(hardware)}` : ''}`;
}

type Caused = Pick<Report, 'causes' | 'baselines'>;

/** A paragraph for each of the first `most` causes. `runUrl` is the workflow run whose artifacts hold the profiles. */
export function causesMarkdown(report: Caused, runUrl?: string, most = 3, mostLines = MAX_LINES): string[] {
  return withoutRepeats(report.causes ?? [], most, mostLines).map((cause) => {
    const { artifact, folder } = cause.profiles ?? {};
    const link = runUrl && artifact !== undefined ? ` [Profiles](${runUrl}/artifacts/${artifact})` : '';
    const kept = folder ? ` Profiles: ${prose(quote(folder))}` : link;
    const items = cause.lines.map((line) => `- ${prose(line)}`);
    return `${[`**What changed** ${prose(where(cause, report))}`.trim(), ...items].join('\n')}${kept}`;
  });
}

/** The same for a terminal, as the lines of each paragraph. */
export function causesText(report: Caused): string[][] {
  return withoutRepeats(report.causes ?? [], 10).map((cause) => [
    `What changed${where(cause, report)}:`,
    ...cause.lines.map((line) => `  ${line}`),
    ...(cause.profiles?.folder ? [`  Profiles: ${cause.profiles.folder}`] : []),
  ]);
}
