import type { Probe, ProbeOutput } from './probe.ts';

/**
 * Asks for `fields` of every GPU or process, or of those on the cards in `only`.
 * Lines of another shape are left out, since warnings and errors come on standard output too.
 */
export async function query<Field extends string>(
  probe: Probe,
  subject: 'gpu' | 'compute-apps',
  fields: readonly Field[],
  only: string[] = [],
): Promise<{ answer: ProbeOutput; rows: Record<Field, string>[] }> {
  const cards = only.length > 0 ? ['-i', only.join()] : [];
  const answer = await probe.run(
    'nvidia-smi',
    `--query-${subject}=${fields.join()}`,
    '--format=csv,noheader,nounits',
    ...cards,
  );
  // `srun` with several tasks prints each line once for each.
  const rows = [...new Set(answer.stdout.split('\n'))]
    .map((line) => line.split(',').map((cell) => cell.trim()))
    // Nothing is quoted, so a comma in a process's name adds cells. That name is asked for last.
    .filter((cells) => cells.length === fields.length || (subject === 'compute-apps' && cells.length > fields.length))
    .map((cells) => Object.fromEntries(fields.map((field, at) => [field, cells[at]])) as Record<Field, string>);
  return { answer, rows };
}
