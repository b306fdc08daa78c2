// `countersign/channel/transcript`: reading, writing and checking the files of a game. It loads no chain library.
export type { Terms } from './model/terms.ts';
export { attestTranscript } from './transcript/attest.ts';
export {
  FILE_LIMITS,
  FileFormatError,
  readTranscript,
  readWatchFile,
  type Transcript,
  type WatchFile,
  writeTranscript,
  writeWatchFile,
} from './transcript/format.ts';
export { playedSteps, stepEntries } from './transcript/history.ts';
export { LogVerifier, TranscriptError } from './transcript/verifier.ts';
