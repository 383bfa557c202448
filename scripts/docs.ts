import { writeFileSync } from 'node:fs';
import { formatsPage } from './docs-formats.ts';
import { configSchema, referencePage } from './docs-reference.ts';

writeFileSync('config.schema.json', configSchema());
writeFileSync('docs/reference.md', referencePage());
writeFileSync('docs/formats.md', formatsPage());
