/** Shorter values are counts and switches, as in `MAX_TOKEN=128`. */
const MIN_SECRET_LENGTH = 8;

const CREDENTIAL = /(^|_)(SECRET|PASSWORD|PASSWD|CREDENTIALS?|(API|ACCESS|PRIVATE)_?KEY)(_|$)/;

/** A name that says where a secret is, or what kind it is. */
const ABOUT_A_SECRET = /_(FILE|PATH|DIR|NAME|TYPE|MODE)$/;

/** In inference, a token is more often a piece of text than a credential. */
const TEXT_TOKEN =
  /(^|_)(EOS|BOS|EOT|EOG|PAD|UNK|SEP|CLS|MASK|STOP|START|END|SPECIAL|IMAGE|FIRST|LAST|NEXT|PER|INTER|INPUT|OUTPUT|PROMPT|DRAFT|MAX|MIN|NUM)_TOKEN(_|$)/;

const NUMBER = /^[\d.,]+(e[-+]?\d+)?[a-z/]{0,5}$/i;

/** A long run of letters and digits. Names are made of words. */
function looksRandom(text: string): boolean {
  return (text.match(/[a-z\d]{16,}/gi) ?? []).some((run) => /\d/.test(run) || run.length >= 24);
}

function isSecret(given: string, value: string): boolean {
  const name = given.toUpperCase().replaceAll('-', '_');
  if (value.length < MIN_SECRET_LENGTH || ABOUT_A_SECRET.test(name)) return false;
  if (CREDENTIAL.test(name)) return !/^[\w./~-]+\.(json|pem|txt|ya?ml)$/.test(value);
  if (!/(^|_)TOKEN(_|$)/.test(name) || NUMBER.test(value)) return false;
  return looksRandom(value) || (name.endsWith('TOKEN') && !TEXT_TOKEN.test(name));
}

const PREFIXED = /(?<![\w-])(?:hf_|gh[pousr]_|github_pat_|sk-|nvapi-)[\w-]{16,}/g;

/** `--api-key VALUE`, `HF_TOKEN=VALUE` or `"password": "VALUE"`. Without a digit, the value is taken for prose. */
const NAMED =
  /(?<=([\w-]{0,64}(?:[-_](?:token|secret|password)|api[-_]?key))["']?[=: ] ?["']?)(?![$-])(?=[^\s"']{0,256}\d)[^\s"']{8,}/gi;

const ALWAYS_SECRET = [
  /(?<=\bBearer )(?!\$|authentication\b)[^\s"']{8,}/g,
  /(?<=:\/\/[^\s/:@]{1,64}:)(?!\$)[^\s/@]+(?=@)/g,
];

/**
 * GitHub masks secrets in logs, but not in comments or artifacts, and it does not tell an action what they are. This
 * hides what looks like one in the commands and output that a report quotes.
 */
export function secretHider(env: Record<string, string | undefined>): (text: string) => string {
  const values = Object.entries(env).flatMap(([name, value = '']) => (isSecret(name, value) ? [value] : []));
  return (text) =>
    [...values, ...ALWAYS_SECRET]
      .reduce<string>((rest, secret) => rest.replaceAll(secret, '***'), text)
      .replace(PREFIXED, (word) => (looksRandom(word) ? '***' : word))
      .replace(NAMED, (value, name) => (isSecret(name, value) ? '***' : value));
}

const LIKE_A_SECRET =
  /SECRET|PASSW|PASSPHRASE|CREDENTIAL|AUTHORIZATION|TOKEN(_|$)|APIKEY|_PWD?$|(^|_)(KEY|PASS|PAT|AUTH|COOKIE|DSN|WEBHOOK)(_|$)/;

/** A URL with a login or a signature, a connection string or JSON with a password, or a token of GitLab or Slack. */
const HOLDS_A_SECRET =
  /:\/\/(?!git@)[^\s/]{1,256}@|[?&][\w-]{0,32}(token|key|sig|signature)=|(passw(or)?d|\bpwd|secret)["']?[=: ]|\b(glpat|xox[a-z])-/i;

/** Mixed case and digits, as in base64, or a key id of AWS. */
const ENCODED = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)|^A[KS]IA/;

/**
 * Whether a variable must stay out of what is stored or uploaded. Leaving one out costs less than hiding text does, so
 * this errs further toward yes than `secretHider`.
 */
export function looksSecret(given: string, value: string): boolean {
  const name = given.toUpperCase().replace(/[-.]/g, '_');
  const isSetting = TEXT_TOKEN.test(name) || (ABOUT_A_SECRET.test(name) && !CREDENTIAL.test(name));
  if (LIKE_A_SECRET.test(name) && !isSetting) return true;
  const encoded = !value.startsWith('/') && (value.match(/[a-z\d]{20,}/gi) ?? []).some((run) => ENCODED.test(run));
  return encoded || HOLDS_A_SECRET.test(value) || secretHider({})(value) !== value;
}
