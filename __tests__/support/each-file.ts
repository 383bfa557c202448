import { afterAll } from 'vitest';
import { closeHosts } from './warm.ts';

afterAll(closeHosts);
