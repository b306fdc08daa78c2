import { element } from '../../../src/view/dom.ts';
import type { Point } from '../../../src/view/index.ts';
import type { Camera } from './camera.ts';
import { iconButton } from './dom.ts';

/** A press that travels fewer pixels than this is a tap. */
const SLOP = 7;
const ZOOM_STEP = 1.5;
const PAN_STEP = 80;

export function pointIn(surface: HTMLElement, { clientX, clientY }: MouseEvent): Point {
  const { left, top } = surface.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

function followPointers(surface: HTMLElement, camera: Camera): void {
  const pointers = new Map<number, Point>();
  let isDragging = false;
  surface.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, pointIn(surface, event));
    isDragging = pointers.size > 1;
  });
  surface.addEventListener('pointermove', (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || event.buttons === 0) return;
    const now = pointIn(surface, event);
    if (!isDragging && Math.hypot(now.x - last.x, now.y - last.y) < SLOP) return;
    isDragging = true;
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, now);
    const other = [...pointers.values()].find((point) => point !== now);
    if (other) {
      const spanOf = ({ x, y }: Point): number => Math.max(1, Math.hypot(x - other.x, y - other.y));
      camera.zoom(spanOf(now) / spanOf(last), { x: (last.x + other.x) / 2, y: (last.y + other.y) / 2 });
    }
    camera.pan((now.x - last.x) / pointers.size, (now.y - last.y) / pointers.size);
  });
  for (const end of ['pointerup', 'pointercancel'] as const) {
    surface.addEventListener(end, (event) => pointers.delete(event.pointerId));
  }
  // The end of a drag is no tap. A click from the keyboard has no count.
  surface.addEventListener(
    'click',
    (event) => isDragging && event.detail > 0 && event.stopPropagation(),
    true,
  );
}

function followKeys(surface: HTMLElement, camera: Camera): void {
  const zooms: Record<string, number> = { '+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP, '0': 0 };
  const pans: Record<string, number[]> = {
    ArrowLeft: [1, 0],
    ArrowRight: [-1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in zooms) camera.zoom(zooms[event.key]);
    else if (event.shiftKey && event.key in pans)
      camera.pan(PAN_STEP * pans[event.key][0], PAN_STEP * pans[event.key][1]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  surface.addEventListener('keydown', onKey, true);
}

/** Drag, pinch, wheel and keys on `surface`. Returns buttons that zoom too. */
export function steer(surface: HTMLElement, camera: Camera): HTMLElement {
  surface.style.touchAction = 'none';
  followPointers(surface, camera);
  followKeys(surface, camera);
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    // A trackpad's pinch comes as small steps with the control key, and some wheels count in lines.
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30) * (event.ctrlKey ? 4 : 1);
    camera.zoom(Math.exp(-pixels / 500), pointIn(surface, event));
  };
  surface.addEventListener('wheel', onWheel, { passive: false });
  return element(
    'div',
    'empires-zoom',
    iconButton('zoom-in', 'plus', 'Zoom in', () => camera.zoom(ZOOM_STEP)),
    iconButton('zoom-out', 'minus', 'Zoom out', () => camera.zoom(1 / ZOOM_STEP)),
    iconButton('zoom-whole', 'whole', 'Show the whole map', () => camera.zoom(0)),
  );
}
