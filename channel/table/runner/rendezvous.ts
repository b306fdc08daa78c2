import type { Hex } from 'viem';
import { ClientError } from '../../model/client-error.ts';
import type { StartedRecord } from '../../model/table-record.ts';
import type { Transport } from '../../model/transport.ts';
import { PastedCarrier } from '../../network/pasted-carrier.ts';
import type { Pasted } from '../../network/pasted-text.ts';
import { RelayCarrier } from '../../network/relay-carrier.ts';
import { Room } from '../../network/room.ts';
import { SEAT_MESSAGE, Switchboard } from '../../network/switchboard.ts';
import { holdersOf } from '../life/holders.ts';
import { needsOwnKeys } from '../life/keys.ts';
import type { Life, TableEvent, Visit } from '../life/life.ts';
import { decodeLobbyMessage, encodeLobbyMessage, type LobbyMessage } from '../life/messages.ts';
import { othersOf, ownKeyOf, recordOf } from '../life/phases.ts';
import type { Platform, Venue } from '../platform.ts';
import { relayCarrier, webRtcOf } from './carriers.ts';
import { Postbox } from './postbox.ts';

/** Where a table's clients meet. Seats' messages go to their sessions, and all else becomes an event. */
export class Rendezvous {
  pasted?: PastedCarrier;
  /** None without a relay. */
  postbox?: Postbox;
  readonly #post: (event: TableEvent) => void;
  readonly #board = new Switchboard({
    send: (message, key) => this.#room?.send(message, key),
    routeTo: (key) => this.#room?.routeTo(key) ?? 'gone',
  });
  #room?: Room;
  #isHost = false;
  #isBound = false;
  #isClosed = false;

  constructor(post: (event: TableEvent) => void) {
    this.#post = post;
  }

  async enter(
    platform: Platform,
    { server }: Venue,
    { identity, secret, pasted }: Visit,
    life: Life,
  ): Promise<void> {
    const { ed25519 } = platform;
    const signer = await ed25519.signer(identity.key);
    if (this.#isClosed) return;
    const rtc = webRtcOf(platform, server);
    const isHost = recordOf(life.phase)?.lobby !== undefined;
    this.#isHost = isHost;
    if (pasted && rtc)
      this.pasted = new PastedCarrier(rtc, secret, isHost ? 'host' : 'guest', () => this.#report());
    const carrier = this.pasted ?? relayCarrier(platform, server, secret);
    if (carrier instanceof RelayCarrier)
      this.postbox = new Postbox(
        { carrier, secret, ed25519, signer, secretKey: identity.key },
        life,
        this.#post,
      );
    this.#room = new Room(
      { secret, carrier, ed25519, signer, rtc: pasted ? undefined : rtc },
      {
        message: (bytes, from) => this.#receive(bytes, from),
        arrived: (key) => this.#report(key),
        change: () => this.#report(),
        refused: (reason, from) => this.#post({ type: 'turned-away', reason, from }),
      },
    );
    this.expectKeys(life);
    this.#room.open();
  }

  /** Until the seats are bound, only a table's own keys are large. They come from the host, or from its guests. */
  expectKeys({ phase }: Life): void {
    const record = recordOf(phase);
    if (!this.#isBound) this.#room?.expect(record && needsOwnKeys(record) ? othersOf(record) : []);
  }

  /** Lets in only the game's own seats from now on. */
  bind(record: StartedRecord, isOver: boolean): void {
    if (!this.#room) return;
    this.#room.closedReason = isOver ? 'finished' : 'full';
    if (!this.#isBound) this.#room.bind(holdersOf(record));
    this.#isBound = true;
  }

  transports(record: StartedRecord): Transport[] {
    return this.#board.connect(holdersOf(record).map((key) => (key === ownKeyOf(record) ? undefined : key)));
  }

  tell(key: Hex, message: LobbyMessage): void {
    this.#room?.send(encodeLobbyMessage(message), key);
  }

  take(text: Pasted): void {
    if (!this.pasted || (text.signal.type === 'answer') !== this.#isHost)
      throw new ClientError('usage', 'This table does not wait for that text. Send it to the other player.');
    this.pasted.take(text);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.postbox?.close();
    this.#room?.close();
  }

  #receive(bytes: Uint8Array, from: Hex): void {
    if (bytes[0] >= SEAT_MESSAGE) return void this.#board.receive(bytes, from);
    const message = decodeLobbyMessage(bytes);
    if (message) this.#post({ type: 'message', message, from });
  }

  #report(arrived?: Hex): void {
    const room = this.#room;
    if (!room) return;
    this.#post({ type: 'peers', peers: room.peers(), isConnected: room.isConnected, arrived });
    this.#board.reportRoutes(arrived);
  }
}
