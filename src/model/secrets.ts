const SECRET_NAME = /(^|_)(TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|(API|ACCESS|PRIVATE)_?KEY)(_|$)/i;

/** Shorter values are counts and switches, as in `MAX_TOKEN=128`. */
const MIN_SECRET_LENGTH = 8;

const SECRET_SHAPES = [
  /\b(?:hf_|gh[pousr]_|github_pat_|sk-|nvapi-)[\w-]{16,}/g,
  /(?<=(?:[-_](?:token|secret|password)|api[-_]?key)["']?[=: ] ?["']?)(?![$-])(?=[^\s"']*\d)[^\s"']{8,}/gi,
  /(?<=\bBearer )(?!\$)[^\s"']{8,}/g,
  /(?<=:\/\/[^\s/:@]{1,64}:)(?!\$)[^\s/@]+(?=@)/g,
];

/**
 * GitHub masks secrets in logs, but not in comments or artifacts, and it does not tell an action what they are. This
 * hides what looks like one in the commands and output that a report quotes.
 */
export function secretHider(env: Record<string, string | undefined>): (text: string) => string {
  const values = Object.entries(env).flatMap(([name, value = '']) =>
    SECRET_NAME.test(name.replaceAll('-', '_')) && value.length >= MIN_SECRET_LENGTH ? [value] : [],
  );
  return (text) => [...values, ...SECRET_SHAPES].reduce<string>((rest, secret) => rest.replaceAll(secret, '***'), text);
}
