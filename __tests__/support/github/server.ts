import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

/** Numbers in [0, 1), the same for the same seed. */
export function seeded(seed) {
  let state = seed >>> 0;
  return () => {
    state = (state + 0x6d2b79f5) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Thrown by a handler to answer with an error. REST clients read `message`, and Twirp clients `msg`. */
export class Refusal extends Error {
  constructor(status, message, headers = {}) {
    super(message);
    this.reply = { status, headers, body: { message, msg: message } };
  }
}

/** What can go wrong with a request. `lost` lets it take effect first. */
export const FAULTS = {
  unavailable: () => new Refusal(503, 'Service Unavailable').reply,
  absent: () => new Refusal(404, 'Not Found').reply,
  crash: () => ({ status: 500, headers: { 'content-type': 'text/html' }, body: Buffer.from('<h1>Unicorn!</h1>') }),
  lost(serve) {
    serve();
    return new Refusal(502, 'Bad Gateway').reply;
  },
  reset: () => ({ status: 0 }),
  primaryLimit: () =>
    new Refusal(403, 'API rate limit exceeded for installation.', {
      'x-ratelimit-remaining': '0',
      'x-ratelimit-reset': String(Math.ceil(Date.now() / 1000) + 2),
    }).reply,
  secondaryLimit: () => new Refusal(429, 'You have exceeded a secondary rate limit.', { 'retry-after': '2' }).reply,
};

/**
 * A loopback server. A route is `[service, pattern, handler]`; the pattern is matched against `METHOD /path`, and the
 * handler gets the request and then the pattern's groups.
 */
export async function listen() {
  const routes = [];
  const requests = [];
  /** Requests that the stand-in does not know, and bugs in it: either would make a test prove nothing. */
  const surprises = [];
  let rules = [];

  function dispatch(request) {
    for (const [service, pattern, handler] of routes) {
      const match = pattern.exec(request.line);
      if (match) return { service, handle: () => handler(request, ...match.slice(1).map(decodeURIComponent)) };
    }
    surprises.push(`no route for ${request.line}`);
    return { service: 'unknown', handle: () => new Refusal(404, 'Not Found').reply };
  }

  async function answer(request) {
    const { service, handle } = dispatch(request);
    const serve = () => {
      try {
        return handle();
      } catch (error) {
        if (error instanceof Refusal) return error.reply;
        surprises.push(`${request.line}: ${error.stack}`);
        return new Refusal(400, 'The stand-in failed').reply;
      }
    };
    const entry = { service, line: request.line, query: request.query, token: request.token };
    requests.push(entry);
    for (const rule of rules) entry.fault ??= await rule(entry);
    const reply = entry.fault ? FAULTS[entry.fault](serve) : serve();
    entry.status = reply.status ?? 200;
    return { ...reply, status: entry.status };
  }

  const server = createServer(async (incoming, outgoing) => {
    const url = new URL(incoming.url, 'http://127.0.0.1');
    const bytes = await buffer(incoming).catch(() => undefined);
    if (!bytes) return;
    const { status, headers, body } = await answer({
      line: `${incoming.method} ${decodeURI(url.pathname)}`,
      path: url.pathname,
      query: Object.fromEntries(url.searchParams),
      headers: incoming.headers,
      token: incoming.headers.authorization?.split(' ')[1],
      bytes,
      json: () => JSON.parse(bytes),
    });
    if (status === 0) return incoming.socket.destroy();
    const raw = body === undefined || body instanceof Uint8Array;
    const content = raw ? (body ?? '') : Buffer.from(JSON.stringify(body));
    const type = raw ? {} : { 'content-type': 'application/json; charset=utf-8' };
    outgoing.writeHead(status, { ...type, 'content-length': content.length, ...headers }).end(content);
  });
  server.keepAliveTimeout = 120_000;
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready));

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    routes,
    requests,
    surprises,
    /** Answers the next `times` requests that match with one of FAULTS. */
    fail(pattern, fault, times = Number.POSITIVE_INFINITY) {
      let left = times;
      rules.push(({ line }) => (pattern.test(line) && left-- > 0 ? fault : undefined));
    },
    failAtRandom(share, seed) {
      const random = seeded(seed);
      rules.push(({ service }) => {
        const kinds = ['unavailable', 'crash', 'lost', 'reset', ...(service === 'rest' ? ['secondaryLimit'] : [])];
        return random() < share ? kinds[Math.floor(random() * kinds.length)] : undefined;
      });
    },
    /** Keeps the next request that matches waiting. Resolves, once it is here, with the function that lets it go on. */
    hold(pattern) {
      let waiting = true;
      return new Promise((arrived) => {
        rules.push(({ line }) => {
          if (!waiting || !pattern.test(line)) return undefined;
          waiting = false;
          return new Promise((release) => arrived(() => release()));
        });
      });
    },
    recover() {
      rules = [];
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
