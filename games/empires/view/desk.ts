import { blank, has } from '../../../src/index.ts';
import type { DraftStore, Scene } from '../../../src/view/index.ts';
import { Opening } from '../fog.ts';
import { type Known, type Plan, refusalOf } from '../plan.ts';
import type { Board, Orders } from '../state.ts';
import { Draft } from './draft.ts';

export type EmpiresScene = Scene<Board, Orders, Opening>;

interface SavedPlan {
  readonly round: number;
  readonly plan: Plan;
}

/** Keeps each seat's draft for as long as its round awaits orders, however often a scene or a seal is repeated. */
export class Desk {
  /** By seat, since seats may share this device. */
  private readonly drafts: Draft[] = [];
  private scene: EmpiresScene | undefined;
  /** From the press of Ready until the scene that follows it. */
  private sealing: { isAccepted?: boolean } | undefined;

  constructor(private readonly store?: DraftStore) {}

  /** The viewer's plan for this round, sealed or not. */
  get draft(): Draft | undefined {
    const { viewer, state } = this.scene ?? {};
    if (viewer === undefined || state?.phase !== 'orders' || !has(state.playing, viewer)) return undefined;
    const draft = this.drafts[viewer];
    return draft?.known.state.round === state.round ? draft : undefined;
  }

  /** The same, while it can be changed. */
  get openDraft(): Draft | undefined {
    return this.scene?.canChoose && !this.sealing ? this.draft : undefined;
  }

  follow(scene: EmpiresScene): void {
    const { state, viewer: seat, openings, canChoose } = scene;
    const hasMovedOn = scene.turn !== this.scene?.turn || seat !== this.scene.viewer || !canChoose;
    if (hasMovedOn || this.sealing?.isAccepted) this.sealing = undefined;
    this.scene = scene;
    if (seat === undefined || state.phase !== 'orders') return;
    const { draft } = this;
    const known = { state, seat, opening: openings[seat] ?? blank(Opening) };
    // Once the plan is sealed, the scene's opening may count its hidden troops already.
    if (draft) draft.rebase(canChoose ? known : { ...known, opening: draft.known.opening });
    else {
      // After a reload, a plan that is sealed already is shown too.
      const saved = this.savedPlan(known);
      if (canChoose || saved) this.drafts[seat] = new Draft(known, saved);
    }
  }

  /** Keeps the draft through a reload. */
  save({ known, plan }: Draft): void {
    this.store?.save({ round: known.state.round, plan } satisfies SavedPlan);
  }

  /** Closes the draft at once, and opens it again if `play` doesn't take it. */
  async seal(play: (plan: Plan) => Promise<boolean>): Promise<void> {
    const draft = this.openDraft;
    if (!draft) return;
    const sealing: { isAccepted?: boolean } = {};
    this.sealing = sealing;
    try {
      sealing.isAccepted = await play(draft.plan);
    } finally {
      if (!sealing.isAccepted && this.sealing === sealing) this.sealing = undefined;
    }
  }

  private savedPlan(known: Known): Plan | undefined {
    const saved = this.store?.load() as SavedPlan | undefined;
    return saved?.round === known.state.round && !refusalOf(known, saved.plan) ? saved.plan : undefined;
  }
}
