// Vitest's `runner`. Vite evaluates this file, so Node has to load the rest: it shares their state with the preload.
import { createRequire } from 'node:module';

const { createRunner } = createRequire(import.meta.url)('./adapter.js');
const ownRunner = process.env.MBFL_OWN_RUNNER;

export default await createRunner(ownRunner ? (await import(ownRunner)).default : undefined);
