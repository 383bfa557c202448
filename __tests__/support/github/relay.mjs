import { spawn } from 'node:child_process';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';

/** Passes connections at one address on to another. Resolves with the server once it listens. */
export function relay(from, to) {
  const server = createServer((client) => pipeline(client, connect(to), client, () => client.destroy()));
  return new Promise((ready) => server.listen(from, () => ready(server)));
}

// `relay.mjs PORT SOCKET COMMAND...` runs the command while a loopback port leads to the socket file.
if (process.argv[1] === import.meta.filename) {
  const [port, path, command, ...args] = process.argv.slice(2);
  await relay({ host: '127.0.0.1', port: Number(port) }, { path });
  spawn(command, args, { stdio: 'inherit' }).on('exit', (code) => process.exit(code ?? 1));
}
