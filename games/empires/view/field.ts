import { element } from '../../../src/view/dom.ts';
import { easeInOut, type Stage, Twin } from '../../../src/view/index.ts';
import { LOOKS } from '../looks.ts';
import { MAPS } from '../maps.ts';
import type { Board } from '../state.ts';
import { countOf, listOf } from '../words.ts';
import { Camera } from './camera.ts';
import type { Chart } from './chart.ts';
import { pointIn, steer } from './gestures.ts';
import { GridChart } from './grid-chart.ts';
import { WORLD } from './sea.ts';
import { type Picture, Tableau } from './tableau.ts';
import { WorldChart } from './world-chart.ts';

export interface FieldListener {
  tap(at: number): void;
  /** A tap on an arrow's label, or on nothing. */
  choose(arrow: number | undefined): void;
}

/** The map as something to look at, point at and move about. */
export class Field {
  readonly chart: Chart;
  private readonly camera: Camera | undefined;
  private readonly twin: Twin;
  private readonly tableau: Tableau;
  /** A finger can't hover, so its territory is named here, at the map's edge, clear of the orders being given. */
  private readonly touched = element('p', 'empires-touched');
  private picture: Picture | undefined;
  private pointed: number | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly map: Board['map'],
    listener: FieldListener,
  ) {
    let isTouched = false;
    const tap = (at: number): void => {
      this.name(isTouched ? at : undefined);
      listener.tap(at);
    };
    const surface = stage.element;
    const font = getComputedStyle(surface).fontFamily;
    this.camera = map === 'world' ? new Camera(WORLD, () => this.tableau?.follow()) : undefined;
    this.chart = this.camera ? new WorldChart(this.camera, font) : new GridChart();
    const label = this.camera ? 'World map. Plus and minus zoom, and Shift with an arrow pans' : 'Map';
    this.twin = new Twin(surface, label, {
      activate: (id) => tap(Number(id)),
      point: (id) => this.point(id === undefined ? undefined : Number(id)),
    });
    this.tableau = new Tableau(stage, this.chart, this.twin, map, font);
    if (this.camera) surface.after(this.touched, steer(surface, this.camera));

    const { names, neighbours, regions } = MAPS[map];
    for (const { name, bonus, territories } of regions) {
      for (const at of territories) {
        const borders = listOf(neighbours[at].map((next) => names[next]));
        this.twin
          .button(String(at))
          .setAttribute('aria-description', `In ${name}, worth ${bonus}. Borders ${borders}.`);
      }
    }

    const isOnButton = (event: Event): boolean => event.target instanceof HTMLButtonElement;
    surface.addEventListener('pointerdown', ({ pointerType }) => {
      isTouched = pointerType === 'touch';
    });
    surface.addEventListener('click', (event) => {
      if (isOnButton(event)) return;
      const point = pointIn(surface, event);
      const [arrow, land] = [this.tableau.arrowAt(point), this.chart.landAt(point)];
      const tapped = arrow === undefined ? land : undefined;
      // As a button would, the map takes the focus, so that its keys work from here on.
      if (tapped === undefined) {
        this.focus();
        this.name(undefined);
        listener.choose(arrow);
      } else {
        this.twin.button(String(tapped)).focus({ preventScroll: true });
        tap(tapped);
      }
    });
    surface.addEventListener('pointermove', (event) => {
      if (event.pointerType === 'touch' || event.buttons !== 0 || isOnButton(event)) return;
      this.point(this.chart.landAt(pointIn(surface, event)));
    });
    surface.addEventListener('pointerleave', () => this.point(undefined));
    surface.addEventListener('focusin', ({ target }) => {
      if (target instanceof HTMLElement && target.matches(':focus-visible'))
        void this.visit(Number(target.dataset.target), 0);
    });
  }

  draw(picture: Picture): void {
    this.picture = picture;
    const { pointed } = this;
    const marks = new Map(picture.marks);
    if (pointed !== undefined && !marks.has(pointed)) marks.set(pointed, 'pointed');
    this.tableau.draw({ ...picture, marks, pointed });
  }

  /** Tells a screen reader what the picture shows. */
  describe({ board, ghosts, planned, notes, marks }: Picture, isLegal: (at: number) => boolean): void {
    for (const [at, name] of MAPS[this.map].names.entries()) {
      const { owner, troops } = board.territories[at];

      const facts = [
        `${name}, ${LOOKS[owner].name}, ${countOf(troops, 'troop')}`,
        planned?.[at] && `${planned[at]} of them new`,
        ghosts?.[at] && `and ${ghosts[at]} hidden`,
        notes?.[at] && `${notes[at]} to win`,
      ];
      this.twin.describe(String(at), facts.filter(Boolean).join(', '), isLegal(at));
      this.twin.button(String(at)).ariaCurrent = marks?.get(at) === 'chosen' ? 'true' : null;
    }
  }

  /** Pans until a territory is well in view. */
  async visit(at: number, duration: number): Promise<void> {
    const { camera } = this;
    if (!camera) return;
    const { x, y } = camera.panTowards(this.chart.camp(at));
    if (duration === 0 || (x === 0 && y === 0)) return camera.pan(x, y);
    let done = 0;
    await this.stage.tween(duration, (progress) => {
      // A skipped animation leaves the map where the player has it.
      if (progress === 1 && done === 0) return;
      const step = easeInOut(progress) - done;
      done += step;
      camera.pan(x * step, y * step);
    });
  }

  /** Even the part of the map that a player looked at is a hint to the next one. */
  forget(): void {
    this.camera?.reset();
    this.name(undefined);
    this.point(undefined);
  }

  focus(): void {
    this.twin.element.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
  }

  private name(at: number | undefined): void {
    this.touched.textContent = at === undefined ? '' : (this.chart.caption(at) ?? '');
  }

  private point(at: number | undefined): void {
    if (at === this.pointed) return;
    this.pointed = at;
    if (this.picture) this.draw(this.picture);
  }
}
