import * as z from 'zod';
import type { Cause } from './causes.ts';
import type { Step } from './report.ts';

/** A slowdown as people are told of it. */
export interface Alert {
  step: Step;
  causes: Cause[];
  /** The shell line that shows it again. */
  command: string | undefined;
}

/** What an issue keeps of its slowdown, for later runs. Field names are fixed, and a new field must be optional. */
export const issueRecordSchema = z.object({
  from: z.string(),
  to: z.string(),
  culprits: z.array(z.string()),
  machine: z.boolean(),
  /** By a hash of each series: the worst value at which it counts as recovered. */
  series: z.record(z.string(), z.number()),
  /** Set when a run has closed it, so that one that someone opens again stays open. */
  recovered: z.boolean().optional(),
});
export type IssueRecord = z.output<typeof issueRecordSchema>;
