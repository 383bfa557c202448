import * as z from 'zod';
import { InputError, messageOf } from './errors.ts';
import { oneLine } from './text.ts';

/** How the code under test failed. `invalid`: it ended well, with a result that is wrong or unreadable. */
export const failureKindSchema = z.enum(['crash', 'hang', 'invalid']);
export type FailureKind = z.output<typeof failureKindSchema>;

/** Why a command, a server, a launch or a case gave no result. */
export const failureSchema = z.object({
  /** `external`: the code is not at fault, but the machine or the budget. */
  kind: z.enum([...failureKindSchema.options, 'external', 'cancelled']),
  /** One line. */
  cause: z.string(),
  /** The last lines that the command printed. */
  output: z.string().optional(),
  /** At which point of a case it happened, such as `in warm-up`. */
  stage: z.string().optional(),
});
export type Failure = z.output<typeof failureSchema>;

export const CANCELLED: Failure = { kind: 'cancelled', cause: 'cancelled' };

export function newFailure(kind: Failure['kind'], cause: string): Failure {
  return { kind, cause: oneLine(cause) };
}

/** Bad input makes a result invalid. Any other exception is no fault of the code under test. */
export function failureFromError(error: unknown): Failure {
  return newFailure(error instanceof InputError ? 'invalid' : 'external', messageOf(error));
}

/** Undefined unless the code under test is at fault. */
export function codeFault(failure: Failure | undefined): FailureKind | undefined {
  const kind = failure?.kind;
  return kind === 'external' || kind === 'cancelled' ? undefined : kind;
}

/** Whether the command was still running when it was given up. */
export function wasInterrupted(failure: Failure | undefined): boolean {
  return failure?.kind === 'hang' || failure?.kind === 'cancelled';
}

export function failureLine({ stage, cause }: Failure): string {
  return stage ? `${stage}, ${cause}` : cause;
}

/** The line, and below it the end of the output. */
export function describeFailure(failure: Failure): string {
  return failure.output ? `${failureLine(failure)}\n${failure.output}` : failureLine(failure);
}
