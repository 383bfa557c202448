import { configEdits } from '../compare/config-diff.ts';
import { DEFAULT_CONFIG, parseConfig } from '../config/load.ts';
import { decodeText } from '../formats/text.ts';
import { fileAt } from '../github/pulls.ts';
import { messageOf } from '../model/errors.ts';
import type { Report } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import type { Context } from './context.ts';
import type { Measured } from './measure.ts';

/** Where a PR's config asks less than its base's. */
export async function editsOfConfig(
  { api, inputs }: Context,
  { access, file }: Measured,
  report: Report,
): Promise<Caveat[]> {
  const path = file?.path ?? DEFAULT_CONFIG;
  if (path.startsWith('..')) return [];
  try {
    const bytes = await fileAt(api, path, await access.target.base());
    const text = bytes ? decodeText(bytes, path) : '';
    if (text === (file?.text ?? '')) return [];
    const { threshold, rules, 'min-compared': minCompared } = inputs.overrides;
    const overrides = { threshold, rules, 'min-compared': minCompared };
    const edits = configEdits(parseConfig({ path, text }, overrides), parseConfig(file, overrides), report.rows);
    // A file that GitHub has at neither commit is not the PR's: an earlier step wrote it.
    return bytes || edits.length === 0 || (await fileAt(api, path, report.commit)) ? edits : [];
  } catch (error) {
    return [{ level: 'warning', text: `Could not tell whether this PR edits the config: ${messageOf(error)}` }];
  }
}
