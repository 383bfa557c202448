import { matrixVariable, type Params } from '../model/params.ts';

const WITHHELD = [
  /^(INPUT|STATE)_/,
  /^ACTIONS_(RUNTIME_|ID_TOKEN_|(CACHE|RESULTS)_URL$)/,
  /^(GITHUB|GH)_(ENTERPRISE_)?TOKEN$/,
  /^GITHUB_(OUTPUT|ENV|PATH|STATE|STEP_SUMMARY)$/,
];

/** A shorter value is a placeholder, which unrelated variables may well contain. */
const MIN_TOKEN_LENGTH = 16;

/**
 * The environment without the job's credentials and the files through which a step steers the runner.
 * This prevents accidents. It is no sandbox: commands run as the same user.
 */
export function commandEnv(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const token = env['INPUT_GITHUB-TOKEN']?.trim();
  const holdsToken = (value: string): boolean =>
    !!token && (token.length < MIN_TOKEN_LENGTH ? value.trim() === token : value.includes(token));
  return Object.fromEntries(
    Object.entries(env).filter(([name, value = '']) => !WITHHELD.some((rule) => rule.test(name)) && !holdsToken(value)),
  );
}

export function matrixEnv(params: Params, relocate: (value: string) => string = String): Record<string, string> {
  return Object.fromEntries(
    Object.entries(params).map(([axis, value]) => [matrixVariable(axis), relocate(String(value))]),
  );
}

/** Replaces `$NAME` and `${NAME}` in a URL or a glob, which no shell reads. An unknown name stays as it is. */
export function expand(text: string, env: NodeJS.ProcessEnv, quote: (value: string) => string = String): string {
  return text.replace(/\$(?:(\w+)|\{(\w+)\})/g, (whole, bare, braced, at) => {
    const value = env[bare ?? braced];
    // An empty `$DIR/` must not come to mean the root of the file system.
    return typeof value === 'string' && (value || at > 0) ? quote(value) : whole;
  });
}

/** One word for a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
