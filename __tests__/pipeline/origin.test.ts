import { expect, test } from 'vitest';
import { webAddress } from '../../src/checkout/origin.ts';

test.for([
  ['https://github.com/org/engine.git', 'https://github.com/org/engine'],
  ['https://x-access-token:secret@github.com/org/engine/', 'https://github.com/org/engine'],
  ['git@github.com:org/engine.git', 'https://github.com/org/engine'],
  ['ssh://git@ssh.github.com:443/org/engine.git', 'https://github.com/org/engine'],
  ['http://git.example:8080/org/engine', 'http://git.example:8080/org/engine'],
  ['work:org/engine.git', ''],
  ['/srv/engine.git', ''],
  ['file:///srv/engine.git', ''],
  ['', ''],
])('the commits of the remote %s are linked at %s', ([remote, address]) => {
  expect(webAddress(remote)).toBe(address);
});
