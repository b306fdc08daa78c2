// Test files take turns in a worker, and share only the built product and its libraries.
import { vi } from 'vitest';

vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals();
// Helpers hold a file's servers and folders, so each file loads its own.
vi.resetModules();
