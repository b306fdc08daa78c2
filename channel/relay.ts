// `countersign/channel/relay`: what a server and its clients agree on. It loads no chain library.
export { BUILD_STATUS_FILE, type BuildStatus } from './model/build-status.ts';
export { DEVNET_ID, MAX_PACKED_BYTES } from './model/limits.ts';
export type { Deployed, Edition, GameManifest, LoadedEdition, Manifest } from './model/manifest.ts';
export {
  type IceServer,
  SERVER_CONFIG_VERSION,
  type ServerConfig,
  TABLE_TOKEN_HEADER,
} from './model/server-config.ts';
export { Allowance, type Rate } from './network/allowance.ts';
export {
  decodeMailAnswer,
  decodeMailRequest,
  encodeMail,
  MAIL_LIMITS,
  type MailAnswer,
  type MailRefusal,
  type MailRequest,
  type Shelf,
  type Slot,
  slotDigest,
} from './network/mail-protocol.ts';
export {
  decodeRelayFrame,
  EVERYONE,
  encodeRelayFrame,
  isRoomId,
  RELAY_CLOSE,
  RELAY_HEADER_BYTES,
  RELAY_LIMITS,
  RELAY_VERSION,
  type RelayFrame,
} from './network/relay-protocol.ts';
