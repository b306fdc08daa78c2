// Without this, pixi.js compiles code at run time, which a strict Content-Security-Policy forbids.
import 'pixi.js/unsafe-eval';
import { autoDetectRenderer, CanvasSource, Container, type Renderer, Texture, Ticker } from 'pixi.js';
import { Animator } from './animator.ts';
import type { ViewHost } from './contract.ts';

/** In CSS pixels. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

export type Paint = (context: CanvasRenderingContext2D) => void;
type StageHost = Pick<ViewHost, 'element' | 'reducedMotion'>;

/** Beyond this many device pixels, a sharper canvas costs more than it shows. */
const MOST_PIXELS = 5_000_000;
const COVER = 'position:absolute;inset:0;width:100%;height:100%';

function paintCanvas(canvas: HTMLCanvasElement, size: Size, resolution: number, paint: Paint): void {
  canvas.width = Math.max(1, Math.round(size.width * resolution));
  canvas.height = Math.max(1, Math.round(size.height * resolution));
  const context = canvas.getContext('2d');
  if (!context) throw new Error('This browser gave no canvas to draw on. Close some tabs, and reload.');
  context.scale(resolution, resolution);
  paint(context);
}

/** WebGL that runs in software stalls on its first frame, and is no help to a few flat sprites. */
function hasGraphicsCard(): boolean {
  const gl = document.createElement('canvas').getContext('webgl', { failIfMajorPerformanceCaveat: true });
  const info = gl?.getExtension('WEBGL_debug_renderer_info');
  const device = String(info && gl?.getParameter(info.UNMASKED_RENDERER_WEBGL));
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return gl !== null && !/swiftshader|llvmpipe|software|basic render/i.test(device);
}

let isAccelerated: boolean | undefined;

async function startRenderer(): Promise<Renderer> {
  isAccelerated ??= hasGraphicsCard();
  const renderer = await autoDetectRenderer({
    preference: isAccelerated ? ['webgl', 'canvas'] : ['canvas'],
    skipExtensionImports: true,
    backgroundAlpha: 0,
    width: 1,
    height: 1,
  });
  // pixi.js keeps a frame loop of its own for housekeeping, which would never let the page rest.
  Ticker.system.autoStart = false;
  Ticker.system.stop();
  // A renderer builds its shaders in its first frame.
  renderer.render(new Container());
  return renderer;
}

// A page loads a view while players are still joining, and the first board then finds its renderer ready.
let spare = globalThis.document ? startRenderer() : undefined;
// Whoever mounts a stage hears of a failure.
spare?.catch(() => {});

/** A transparent pixi.js canvas that fills an element, over a backdrop that is painted once. */
export class Stage extends Animator {
  /** Holds the canvases; DOM that belongs over the board goes in here. */
  readonly element: HTMLElement = document.createElement('div');
  size: Size = { width: 0, height: 0 };
  resolution = 1;
  private readonly backdrop = document.createElement('canvas');
  private readonly textures = new Map<string, Texture>();
  private readonly observer = new ResizeObserver(() => this.measure());
  private readonly listening = new AbortController();
  private layOut: ((size: Size) => void) | undefined;

  private constructor(
    host: StageHost,
    readonly renderer: Renderer,
    readonly root: Container,
  ) {
    super(
      () => renderer.render(root),
      () => host.reducedMotion,
    );
    if (getComputedStyle(host.element).position === 'static') host.element.style.position = 'relative';
    this.element.style.cssText = `${COVER};overflow:clip;user-select:none;-webkit-user-select:none`;
    this.element.dataset.renderer = renderer.name;
    for (const canvas of [this.backdrop, renderer.canvas]) {
      canvas.style.cssText = COVER;
      canvas.ariaHidden = 'true';
      this.element.append(canvas);
    }
    host.element.append(this.element);
    const { signal } = this.listening;
    // A hidden tab gets no frames, and whoever awaits an animation must not wait for them.
    document.addEventListener('visibilitychange', () => document.hidden && this.skip(), { signal });
    this.backdrop.addEventListener('contextrestored', () => this.repaint(), { signal });
    renderer.canvas.addEventListener('webglcontextrestored', () => this.redraw(), { signal });
    this.observer.observe(this.element);
    this.followPixelRatio();
  }

  static async mount(host: StageHost): Promise<Stage> {
    const starting = spare ?? startRenderer();
    spare = undefined;
    return new Stage(host, await starting, new Container());
  }

  /** Calls `layOut` now and whenever size or pixel ratio change. It must replace every baked texture in use. */
  onLayout(layOut: (size: Size) => void): void {
    this.layOut = layOut;
    this.repaint();
  }

  /** Paints what never moves, beneath the sprites, where it costs nothing in later frames. */
  paintBackdrop(paint: Paint): void {
    paintCanvas(this.backdrop, this.size, this.resolution, paint);
  }

  /** A texture painted once for each `key` and layout, with the origin at its centre. */
  bake(key: string, width: number, height: number, paint: Paint): Texture {
    const known = this.textures.get(key);
    if (known) return known;
    const resource = document.createElement('canvas');
    paintCanvas(resource, { width, height }, this.resolution, (context) => {
      context.translate(resource.width / this.resolution / 2, resource.height / this.resolution / 2);
      paint(context);
    });
    const source = new CanvasSource({ resource, resolution: this.resolution });
    const texture = new Texture({ source, defaultAnchor: { x: 0.5, y: 0.5 } });
    this.textures.set(key, texture);
    return texture;
  }

  destroy(): void {
    this.stop();
    this.listening.abort();
    this.observer.disconnect();
    this.element.remove();
    this.root.destroy({ children: true });
    for (const texture of this.textures.values()) texture.destroy(true);
    this.renderer.destroy();
  }

  private followPixelRatio(): void {
    this.measure();
    const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    ratio.addEventListener('change', () => this.followPixelRatio(), {
      once: true,
      signal: this.listening.signal,
    });
  }

  private measure(): void {
    const width = Math.max(1, this.element.clientWidth);
    const height = Math.max(1, this.element.clientHeight);
    const resolution = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
    if (width === this.size.width && height === this.size.height && resolution === this.resolution) return;
    this.size = { width, height };
    this.resolution = resolution;
    this.renderer.resize(width, height, resolution);
    this.repaint();
  }

  private repaint(): void {
    const stale = [...this.textures.values()];
    this.textures.clear();
    this.layOut?.(this.size);
    // Resizing empties the canvas, so waiting for the next frame would flicker.
    this.renderer.render(this.root);
    for (const texture of stale) texture.destroy(true);
  }
}
