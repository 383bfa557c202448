/** What a credential or its name looks like. This is all that is known of one that is not in the job's environment. */

/** Shorter values are counts and switches, as in `MAX_TOKEN=128`. */
export const MIN_SECRET_LENGTH = 8;

const CREDENTIAL = /(^|_)(SECRET|PASSWORD|PASSWD|CREDENTIALS?|(API|ACCESS|PRIVATE)_?KEY)(_|$)/;

/** A name that says where a secret is, or what kind it is. */
const ABOUT_A_SECRET = /_(FILE|PATH|DIR|NAME|TYPE|MODE)$/;

/** In inference, a token is more often a piece of text than a credential. */
const TEXT_TOKEN =
  /(^|_)(EOS|BOS|EOT|EOG|PAD|UNK|SEP|CLS|MASK|STOP|START|END|SPECIAL|IMAGE|FIRST|LAST|NEXT|PER|INTER|INPUT|OUTPUT|PROMPT|DRAFT|MAX|MIN|NUM)_TOKEN(_|$)/;

const NUMBER = /^[\d.,]+(e[-+]?\d+)?[a-z/]{0,5}$/i;

export const LONG_RUN = /[a-z\d]{10,}/gi;
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
/** A UUID, or a licence key. */
const GROUPED = /([a-fA-F\d]{4,}-){3}[a-fA-F\d]{4}|([A-Z\d]{4,}-){3}[A-Z\d]{4}/;

/** Whether it has a long run of letters and digits that is not made of words, as `LlamaForCausalLM` is. */
export function looksRandom(text: string): boolean {
  return (
    GROUPED.test(text) ||
    (text.match(LONG_RUN) ?? []).some(
      (run) => run.length >= (/\d/.test(run) ? 16 : 24) || run.length < 3 * (run.match(WORD)?.length ?? 0),
    )
  );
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

/** Replaces what has the shape of a credential with `***`. */
export function hideShapes(text: string): string {
  return ALWAYS_SECRET.reduce((rest, secret) => rest.replace(secret, '***'), text)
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

export function hasSecretName(given: string): boolean {
  const name = given.toUpperCase().replace(/[-.]/g, '_');
  const isSetting = TEXT_TOKEN.test(name) || (ABOUT_A_SECRET.test(name) && !CREDENTIAL.test(name));
  return LIKE_A_SECRET.test(name) && !isSetting;
}

/** Whether a variable is a credential by its name or its shape. A hash or a version is not. */
export function looksSecret(name: string, value: string): boolean {
  const encoded = !value.startsWith('/') && (value.match(/[a-z\d]{20,}/gi) ?? []).some((run) => ENCODED.test(run));
  return hasSecretName(name) || encoded || HOLDS_A_SECRET.test(value) || hideShapes(value) !== value;
}
