// `countersign/channel/transcript`: reading, writing and checking the files of a game. It loads no chain library.

export { calledOffText, causeText } from './display/outcome-words.ts';
export { isNamedBy, mayHaveKeys } from './model/edition.ts';
export type { Standing } from './model/standing.ts';
export type { Terms } from './model/terms.ts';
export { attestTranscript } from './transcript/attest.ts';
export { underFirstThatFits } from './transcript/first-fit.ts';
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
export { standingOfLog } from './transcript/log-standing.ts';
export { LogVerifier, TranscriptError } from './transcript/verifier.ts';
