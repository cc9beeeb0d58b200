// Vitest's only reporter. Vite evaluates this file, so Node has to load the rest: it shares their state with the preload.
import { createRequire } from 'node:module';

export default createRequire(import.meta.url)('./config.js').Configurer;
