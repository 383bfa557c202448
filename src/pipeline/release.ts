import { findRelease } from '../checkout/commits.ts';
import { shortCommit } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { quote } from '../model/text.ts';
import { commandEnv } from '../runner/environment.ts';
import { measureAgainst } from './measure.ts';
import type { Measurement, TestbedOptions } from './testbed.ts';

/** Pairs the working directory with a ref, or with `latest-release`. `what` is the input or flag that named it. */
export async function measureAgainstRelease(
  ref: string,
  what: string,
  options: Omit<TestbedOptions, 'store' | 'role'>,
): Promise<Measurement> {
  const { head, checkouts, env } = options;
  const clone = { ...options, directory: head.directory, token: checkouts?.token, env: commandEnv(env) };
  const { name, commit } = await findRelease(clone, ref, what);
  const { run, comparator } = await measureAgainst(commit, options);
  const text = `${quote(name)} is this very commit, ${quote(shortCommit(commit))}, so only uncommitted changes were compared. For the release before it, use \`latest-release\`.`;
  const own: Caveat[] = commit === head.commit ? [{ level: 'warning', text }] : [];
  return { run: { ...run, against: name, caveats: [...own, ...run.caveats] }, comparator };
}
