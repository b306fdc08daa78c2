import {
  hiddenCommitment,
  knowledgeOf,
  openCommitments,
  type Prepared,
  prepareAutomatic,
  prepareChoice,
  type Standpoint,
} from '../../src/engine/prepare.ts';
import { encode, type GameKit, type Knowledge, type Position, secureEntropy } from '../../src/index.ts';
import { bindClaim, type Prover } from '../../src/proving/prover.ts';
import { asError, RefusedError } from '../model/refused-error.ts';
import type { Channel, ChannelEvent } from '../protocol/channel.ts';
import { needsAct } from '../protocol/facts.ts';
import type { SignedState } from '../protocol/saved.ts';
import type { SeatStore } from '../store/store.ts';
import { ProofCache } from './proof-cache.ts';
import { Vault } from './vault.ts';

export interface PlayerParts {
  readonly kit: GameKit;
  readonly store: SeatStore;
  /** Needed if the game has circuits. */
  readonly prover?: Prover;
  /** Makes the seat's choices, for a bot. */
  readonly choose?: (known: Knowledge) => unknown;
}

/** A proof can't be stopped within a stage, so a choice that was made in advance must not find one under way. */
const AHEAD_DELAY_MS = 120;

interface Desk {
  request(event: ChannelEvent): Promise<void>;
  changed(): void;
}

/** One step that this seat must answer. */
interface Question {
  readonly firm: SignedState;
  readonly standpoint: Standpoint;
  readonly ahead: ProofCache;
  stage: 'new' | 'choosing' | 'answering';
}

/** Makes a seat's inputs: by itself where the step needs no decision, otherwise from a choice. */
export class Player {
  isProving = false;
  failure?: Error;
  private readonly parts: PlayerParts;
  private readonly desk: Desk;
  private readonly vault: Vault;
  private question?: Question;
  private tasks = 0;

  constructor(parts: PlayerParts, desk: Desk) {
    this.parts = parts;
    this.desk = desk;
    this.vault = new Vault(parts.store);
  }

  get isBusy(): boolean {
    return this.tasks > 0;
  }

  canChoose(channel: Channel): boolean {
    return (
      this.question?.stage === 'choosing' && this.question.firm === channel.saved.firm && needsAct(channel)
    );
  }

  openingAt(channel: Channel, position: Position): unknown {
    const { secrets } = this.parts.kit;
    const commitment = secrets && hiddenCommitment(secrets, position, channel.seat);
    if (!secrets || (commitment !== undefined && !this.vault.secrets.has(commitment))) return undefined;
    return knowledgeOf(this.standpoint(channel, position)).opening;
  }

  /** Looks at a channel that is about to be stored, and returns this seat's input if it is ready at once. */
  async follow(channel: Channel): Promise<ChannelEvent | undefined> {
    const { kit } = this.parts;
    const { position, pending, saved, seat } = channel;
    try {
      const wanted = openCommitments(kit, position, seat);
      const next = pending && kit.secrets && hiddenCommitment(kit.secrets, pending.after, seat);
      if (next !== undefined) wanted.push(next);
      if (wanted.length > 0) await this.vault.load(wanted);
      if (!saved.firm || !needsAct(channel)) return void this.drop();
      if (this.question?.firm === saved.firm) return undefined;
      this.drop();
      const question: Question = {
        firm: saved.firm,
        standpoint: this.standpoint(channel, position),
        ahead: new ProofCache(),
        stage: 'new',
      };
      this.question = question;
      const prepared = prepareAutomatic(question.standpoint, secureEntropy);
      if (!prepared) return undefined;
      question.stage = 'answering';
      if (!prepared.witness) return this.act(question, prepared);
      this.inBackground(this.answer(question, prepared));
    } catch (error) {
      this.failure = asError(error);
    }
    return undefined;
  }

  /** Once the channel is stored: lets the player choose, or the bot think. */
  prompt(channel: Channel): void {
    const { question } = this;
    if (question?.stage !== 'new' || question.firm !== channel.saved.firm || this.failure) return;
    question.stage = 'choosing';
    const { choose, kit } = this.parts;
    if (choose) this.inBackground(this.think(question, choose));
    else if (kit.secrets?.choices) this.inBackground(this.proveAhead(question));
  }

  async play(choice: unknown): Promise<void> {
    const { question } = this;
    const { name } = this.parts.kit.game;
    if (question?.stage !== 'choosing') throw new RefusedError(`${name}/not-your-turn`);
    const ahead = question.ahead.find(choice);
    const prepared = ahead?.prepared ?? prepareChoice(question.standpoint, choice, secureEntropy);
    if ('refused' in prepared) throw new RefusedError(`${name}/${prepared.refused}`);
    question.stage = 'answering';
    question.ahead.stop(ahead);
    await this.answer(question, prepared, ahead?.proof);
  }

  /** Forgets the open question, so that the next `follow` asks it afresh. */
  drop(): void {
    this.question?.ahead.stop();
    this.question = undefined;
    this.failure = undefined;
  }

  private standpoint({ match, seat }: Channel, position: Position): Standpoint {
    return { kit: this.parts.kit, channel: match.number, position, seat, secrets: this.vault.secrets };
  }

  private async think(question: Question, choose: (known: Knowledge) => unknown): Promise<void> {
    const choice = await choose(knowledgeOf(question.standpoint));
    if (this.question === question) await this.play(choice);
  }

  private async proveAhead({ standpoint, ahead }: Question): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve, AHEAD_DELAY_MS));
    await ahead.fill(
      this.parts.kit.secrets?.choices?.(knowledgeOf(standpoint)) ?? [],
      (choice) => prepareChoice(standpoint, choice, secureEntropy),
      (prepared, signal) => this.prove(standpoint, prepared, signal),
    );
  }

  private async prove(
    { channel, seat }: Standpoint,
    { claim, witness = {} }: Prepared,
    signal?: AbortSignal,
  ): Promise<Uint8Array> {
    const { prover, kit } = this.parts;
    if (!prover) throw new Error(`${kit.game.name} needs a prover, and this session was given none.`);
    return prover.prove(bindClaim(claim, channel, seat), witness, signal);
  }

  private act({ firm }: Question, { input, secrets }: Prepared, proof?: Uint8Array): ChannelEvent {
    for (const secret of secrets) this.vault.remember(secret);
    return {
      type: 'act',
      turn: firm.turn,
      state: firm.state,
      input: encode(this.parts.kit.game.stepInput, input),
      proof,
      secrets,
    };
  }

  private async answer(question: Question, prepared: Prepared, proving?: Promise<Uint8Array>): Promise<void> {
    try {
      let proof: Uint8Array | undefined;
      if (prepared.witness) {
        this.isProving = true;
        this.desk.changed();
        proof = await (proving ?? this.prove(question.standpoint, prepared)).finally(() => {
          this.isProving = false;
        });
      }
      await this.desk.request(this.act(question, prepared, proof));
    } catch (error) {
      if (this.question === question) this.drop();
      throw error;
    }
  }

  private inBackground(task: Promise<void>): void {
    this.tasks++;
    task.then(
      () => this.tasks--,
      (error) => {
        this.tasks--;
        // The step may have been overtaken by a dispute or a resignation, which is no fault.
        if (error instanceof RefusedError && /not-your-turn|session-closed/.test(error.reason)) return;
        this.failure = asError(error);
        this.desk.changed();
      },
    );
  }
}
