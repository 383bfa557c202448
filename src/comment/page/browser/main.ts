import { describeCase } from '../../../model/params.ts';
import type { Payload } from '../payload.ts';

const { entries, subjects, measures }: Payload = JSON.parse(document.getElementById('payload')?.textContent ?? '');
document.getElementById('unscripted')?.remove();
for (const [subject, measure] of entries) {
  const line = document.body.appendChild(document.createElement('p'));
  const [what, how] = [subjects[subject], measures[measure]];
  if (what && how) line.textContent = `${describeCase(what)} ${how.metric}: ${how.status}`;
}
