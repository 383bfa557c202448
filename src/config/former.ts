import * as z from 'zod';
import type { Params } from '../model/params.ts';
import type { FormerName } from '../model/renames.ts';
import { listOf, mapping, scalar, strict, suggest, text } from './values.ts';

/** A suite's `was`. */
export const formerNames = listOf(
  z.preprocess(
    (value) => (typeof value === 'object' ? value : { suite: value }),
    strict({
      suite: text.optional().describe("The suite's former name."),
      axes: mapping(text).optional().describe('Axes, each with its former name.'),
      values: mapping(mapping(scalar)).optional().describe('For each axis: values, each with its former value.'),
      added: mapping(scalar).optional().describe('New axes, each with the value that was measured before.'),
      dropped: mapping(scalar).optional().describe('Former axes, each with the value that is still measured.'),
      benchmarks: mapping(text).optional().describe('Benchmarks or tests, each with its former name.'),
    }),
  ),
);

/** A name that the matrix does not have would rename nothing. Most likely the former name stands first. */
export function formerNameProblem(was: FormerName, cells: readonly Params[]): [string, ...string[]] | undefined {
  const axes = [...new Set(cells.flatMap(Object.keys))];
  const valuesOf = (axis: string): string[] => [
    ...new Set(cells.filter((cell) => axis in cell).map((cell) => String(cell[axis]))),
  ];
  for (const field of ['axes', 'values', 'added'] as const) {
    for (const axis of Object.keys(was[field] ?? {})) {
      if (!axes.includes(axis)) {
        const advice = axes.length > 0 ? suggest(axis, axes) : 'The suite has no matrix.';
        return [`the matrix has no such axis. Today's name comes first. ${advice}`, field, axis];
      }
      const named =
        field === 'values'
          ? Object.keys(was.values?.[axis] ?? {})
          : field === 'added'
            ? [String(was.added?.[axis])]
            : [];
      const unknown = named.find((value) => !valuesOf(axis).includes(value));
      if (unknown !== undefined)
        return [`the matrix has no value "${unknown}" on this axis. ${suggest(unknown, valuesOf(axis))}`, field, axis];
    }
  }
  const kept = Object.keys(was.dropped ?? {}).find((axis) => axes.includes(axis));
  return kept ? ['the matrix still has this axis', 'dropped', kept] : undefined;
}
