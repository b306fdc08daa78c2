import type SimplePeer from 'simple-peer';
import * as v from 'valibot';
import * as field from '../model/fields.ts';
import type { IceServer } from '../model/server-config.ts';

export type PeerConstructor = new (options: SimplePeer.Options) => SimplePeer.Instance;

export interface WebRtc {
  readonly Peer: PeerConstructor;
  readonly iceServers: readonly IceServer[];
}

/** Leaves out simple-peer's requests to renegotiate, since a line carries no media. */
export const signalSchema = v.variant('type', [
  v.object({ type: v.picklist(['offer', 'answer']), sdp: v.pipe(v.string(), v.maxLength(32_768)) }),
  v.object({
    type: v.literal('candidate'),
    candidate: v.object({
      candidate: v.pipe(v.string(), v.maxLength(1024)),
      sdpMLineIndex: v.nullish(field.wholeNumber(0, 16)),
      sdpMid: v.nullish(v.pipe(v.string(), v.maxLength(64))),
    }),
  }),
]);

type Signal = v.InferOutput<typeof signalSchema>;

interface LineListener {
  signal(signal: Signal): void;
  data(bytes: Uint8Array): void;
  /** `route` has changed. */
  change(): void;
}

interface StatsReport {
  readonly id: string;
  readonly selectedCandidatePairId?: string;
  /** Firefox marks the pair itself. */
  readonly selected?: boolean;
  readonly localCandidateId?: string;
  readonly remoteCandidateId?: string;
  readonly candidateType?: string;
}

type Peer = SimplePeer.Instance & {
  readonly _pc: RTCPeerConnection | null;
  getStats(done: (error: unknown, reports?: StatsReport[]) => void): void;
};

function usesTurn(reports: StatsReport[]): boolean {
  const pairId = reports.find((report) => report.selectedCandidatePairId)?.selectedCandidatePairId;
  const pair = reports.find(({ id, selected }) => id === pairId || selected);
  const ends = [pair?.localCandidateId, pair?.remoteCandidateId];
  return reports.some(({ id, candidateType }) => candidateType === 'relay' && ends.includes(id));
}

/** One attempt at a WebRTC data channel. None of its methods throws. */
export class PeerLine {
  /** Set while the channel is open. */
  route?: 'direct' | 'turn';
  readonly #peer: Peer;
  readonly #listener: LineListener;

  constructor({ Peer, iceServers }: WebRtc, options: SimplePeer.Options, listener: LineListener) {
    // An empty list replaces simple-peer's public STUN servers.
    const peer = new Peer({ ...options, config: { iceServers: [...iceServers] } }) as Peer;
    this.#peer = peer;
    this.#listener = listener;
    peer.on('signal', (signal) => {
      if (v.is(signalSchema, signal)) listener.signal(signal);
    });
    peer.on('data', (data: Uint8Array) => {
      // simple-peer reports `connect` only after reading statistics, and the other end may be quicker.
      if (!this.route) this.#open();
      listener.data(new Uint8Array(data.buffer, data.byteOffset, data.length));
    });
    peer.on('connect', () => this.#open());
    // An error is always followed by a close.
    peer.on('error', () => {});
    peer.on('close', () => this.#report(undefined));
  }

  get isClosed(): boolean {
    return this.#peer.destroyed;
  }

  signal(signal: Signal): void {
    if (!this.isClosed) this.#peer.signal(signal as SimplePeer.SignalData);
  }

  send(bytes: Uint8Array): void {
    try {
      this.#peer.send(bytes);
    } catch {
      // The channel is closing, or its buffer is full.
      this.close();
    }
  }

  /**
   * For signals that people carry. While one end waits for them, Chromium reports a failure, from which it recovers
   * when the other end starts its checks. simple-peer would close the line at that report.
   */
  outwaitFailure(): void {
    const connection = this.#peer._pc;
    const report = connection?.onconnectionstatechange;
    if (report) connection.onconnectionstatechange = (event) => this.route && report.call(connection, event);
  }

  /** ICE may move to another pair of candidates at any time. */
  checkRoute(): void {
    if (!this.route || this.isClosed) return;
    this.#peer.getStats((_, reports) => {
      if (reports && this.route) this.#report(usesTurn(reports) ? 'turn' : 'direct');
    });
  }

  close(): void {
    this.#peer.destroy();
  }

  #open(): void {
    if (this.route || this.isClosed) return;
    this.#report('direct');
    this.checkRoute();
  }

  #report(route: PeerLine['route']): void {
    if (route && route === this.route) return;
    this.route = route;
    this.#listener.change();
  }
}
