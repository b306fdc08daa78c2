export { easeInOut, easeOut, lerp } from './animator.ts';
export type { BoardView, DraftStore, Scene, Sound, View, ViewHost } from './contract.ts';
export { ellipse, fill, linear, paintText, pathOf, radial, stroke } from './painting.ts';
export { type Area, areaAround, boundsOf, outlineOf, Perspective, type Point, widen } from './perspective.ts';
export { type Paint, type Size, Stage } from './stage.ts';
export { paintFlat, paintGrain, paintSlab, paintSpeckle } from './surfaces.ts';
export { Twin } from './twin.ts';
