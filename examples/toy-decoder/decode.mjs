// A toy transformer decoder with seeded random weights. It generates tokens greedily and prints how long that took.
const CHECK_FOR_NAN = false;

const [WIDTH, LAYERS, VOCABULARY, NEW_TOKENS] = [48, 2, 64, 8];
const ITERATIONS = 5;

let seed = 1;

/** @type {(rows: number) => Float64Array[]} */
const matrix = (rows) =>
  Array.from({ length: rows }, () =>
    Float64Array.from({ length: WIDTH }, () => {
      seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
      return (seed / 2 ** 32 - 0.5) / Math.sqrt(WIDTH);
    }),
  );

const embeddings = matrix(VOCABULARY);
const layers = Array.from({ length: LAYERS }, () => ({
  q: matrix(WIDTH),
  k: matrix(WIDTH),
  v: matrix(WIDTH),
  mlp: matrix(WIDTH),
}));

/** @type {(rows: Float64Array[], vector: Float64Array) => Float64Array} */
function multiply(rows, vector) {
  const product = new Float64Array(rows.length);
  for (let row = 0; row < rows.length; row++) {
    for (let column = 0; column < WIDTH; column++) product[row] += rows[row][column] * vector[column];
  }
  return product;
}

/** @type {(matrices: Float64Array[][]) => void} */
function checkForNaN(matrices) {
  for (const rows of matrices) {
    for (const row of rows) {
      for (const value of row) if (Number.isNaN(value)) throw new Error('NaN');
    }
  }
}

/** @typedef {{ keys: Float64Array[], values: Float64Array[] }[]} Cache */

/**
 * Adds a token to the cache, and returns the likeliest next one.
 * @type {(token: number, cache: Cache) => number}
 */
function step(token, cache) {
  const state = embeddings[token].slice();
  for (const [index, { q, k, v, mlp }] of layers.entries()) {
    const { keys, values } = cache[index];
    keys.push(multiply(k, state));
    values.push(multiply(v, state));
    if (CHECK_FOR_NAN) checkForNaN([embeddings, ...layers.flatMap(Object.values), keys, values]);
    const weights = multiply(keys, multiply(q, state)).map(Math.exp);
    const total = weights.reduce((sum, weight) => sum + weight);
    for (let past = 0; past < values.length; past++) {
      for (let column = 0; column < WIDTH; column++) state[column] += (weights[past] / total) * values[past][column];
    }
    const mixed = multiply(mlp, state);
    for (let column = 0; column < WIDTH; column++) state[column] += Math.tanh(mixed[column]);
  }
  const logits = multiply(embeddings, state);
  return logits.indexOf(Math.max(...logits));
}

/** @type {(tokens: number[]) => { cache: Cache, next: number }} */
function prefill(tokens) {
  const cache = layers.map(() => ({ keys: [], values: [] }));
  return { cache, next: tokens.reduce((_, token) => step(token, cache), 0) };
}

/** @type {(batch: number, length: number) => { ttft: number, tbt: number }} */
function generate(batch, length) {
  const prompts = Array.from({ length: batch }, (_, row) =>
    Array.from({ length }, (_, at) => (7 * at + row) % VOCABULARY),
  );
  const start = performance.now();
  const sequences = prompts.map(prefill);
  const first = performance.now();
  for (let made = 0; made < NEW_TOKENS; made++) {
    for (const sequence of sequences) sequence.next = step(sequence.next, sequence.cache);
  }
  return { ttft: first - start, tbt: (performance.now() - first) / NEW_TOKENS };
}

const [batch, length] = [Number(process.env.MATRIX_BATCH ?? 1), Number(process.env.MATRIX_PROMPT ?? 16)];
// The compiler needs some work before it has optimised the loops.
for (let warm = 0; warm < 4; warm++) prefill(Array.from({ length: 128 }, (_, at) => at % VOCABULARY));
const runs = Array.from({ length: ITERATIONS }, () => generate(batch, length));
console.log(JSON.stringify({ ttft_ms: runs.map(({ ttft }) => ttft), tbt_ms: runs.map(({ tbt }) => tbt) }));
