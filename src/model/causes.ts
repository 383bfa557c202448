import * as z from 'zod';

/** Packages and variables with their versions and values, or a case's facts. */
export const namedValuesSchema = z.record(z.string(), z.string());
export type NamedValues = z.output<typeof namedValuesSchema>;

/** Null for a side that does not have it. */
const change = z.object({ name: z.string(), base: z.string().nullable(), head: z.string().nullable() });
export type Change = z.output<typeof change>;

export const changesSchema = z.array(change);

/** Where the profiles of both sides were kept: an artifact of the workflow run, or a folder. */
const keptProfiles = z.object({ artifact: z.int().nonnegative().optional(), folder: z.string().optional() });
export type KeptProfiles = z.output<typeof keptProfiles>;

/** What was found beside the launches of a pair that got slower. */
export const evidenceSchema = z.object({
  environment: changesSchema,
  /** The difference between the profiles. Plain text, as in a caveat. */
  profile: z.array(z.string()),
  profiles: keptProfiles.optional(),
});
export type Evidence = z.output<typeof evidenceSchema>;

/** What differs between the two sides of some cases that got slower. */
export const causeSchema = z.object({
  /** As `describeCase` names them. */
  cases: z.array(z.string()),
  hardware: z.string(),
  /** All of it in a few lines. Plain text, as in a caveat. */
  lines: z.array(z.string()),
  /** The likeliest first. */
  environment: changesSchema,
  facts: changesSchema,
  profiles: keptProfiles.optional(),
});
export type Cause = z.output<typeof causeSchema>;
