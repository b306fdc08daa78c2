// Writes the outlines of Invisible Empires' world map: npx tsx scripts/world-outlines/main.ts
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import clipping, { type MultiPolygon } from 'polygon-clipping';
import { feature, merge, mesh, neighbors } from 'topojson-client';
import { topology } from 'topojson-server';
import { planarRingArea, presimplify, simplify } from 'topojson-simplify';
import type * as Topo from 'topojson-specification';
import { MAPS } from '../../games/empires/maps.ts';
import { CAMPS, LANDS, LANES, REGION_LABELS } from './lands.ts';
import { type Pair, pairsOf, project, roughen } from './projection.ts';

type Shapes = Topo.GeometryCollection<{ name: string }>;

/** In square map units. */
const SMALLEST_ISLAND = 42;
const SMALLEST_BEND = 3.2;
const { names, neighbours, regions } = MAPS.world;

const require = createRequire(import.meta.url);
const earth: Topo.Topology<{ countries: Shapes }> = require('world-atlas/countries-50m.json');

function outlineOf(countries: string): MultiPolygon {
  const shapes = countries.split(',').map((name) => {
    const found = earth.objects.countries.geometries.find(
      ({ properties }) => Object(properties).name === name,
    );
    if (!found) throw new Error(`Natural Earth has no country called ${name}.`);
    return found as Topo.MultiPolygon;
  });
  // Russia's far east lies past the 180th meridian, and stays on the right of the map.
  const unwrap = ([x, y]: number[]): Pair => [countries === 'Russia' && x < 0 ? x + 360 : x, y];
  // Clipping drops the points along a straight edge, by which neighbours are found, so no edge stays straight.
  return merge(earth, shapes).coordinates.map((rings) =>
    rings.map((ring) => roughen(ring.map(unwrap), 0.05)),
  );
}

function cutTerritories(): MultiPolygon[] {
  const parts = names.map((): MultiPolygon[] => []);
  for (const { countries, cuts = [], rest } of LANDS) {
    let left = outlineOf(countries);
    for (const [territory, corners] of cuts) {
      // A cut wanders like a border.
      const knife = [roughen(pairsOf(corners), 0.8)];
      if (territory) parts[names.indexOf(territory)].push(clipping.intersection(left, knife));
      left = clipping.difference(left, knife);
    }
    if (rest) parts[names.indexOf(rest)].push(left);
  }
  return parts.map(([first, ...others]) =>
    clipping
      .union(first, ...others)
      .map(([coast]) => [coast.map(project)])
      .filter(([coast]) => planarRingArea(coast) > SMALLEST_ISLAND),
  );
}

function pathOf(line: readonly number[][]): string {
  const points = line.map((point) => point.map(Math.round));
  const steps = points.slice(1).map(([x, y], at) => `${x - points[at][0]} ${y - points[at][1]}`);
  return `M${points[0].join(' ')}l${steps.filter((step) => step !== '0 0').join(' ')}`.replaceAll(' -', '-');
}

/** A player must be able to trust the picture: two territories touch or share a lane only if they border. */
function checkBorders(touching: readonly number[][]): void {
  for (const [at, name] of names.entries()) {
    const overseas = LANES.flatMap(([from, to]) => (from === name ? [to] : to === name ? [from] : []));
    const drawn = [...new Set([...touching[at].map((other) => names[other]), ...overseas])].sort().join();
    const ruled = neighbours[at]
      .map((other) => names[other])
      .sort()
      .join();
    if (drawn !== ruled) throw new Error(`${name} is drawn next to ${drawn}, but borders ${ruled}.`);
  }
}

const geometries = cutTerritories().map((coordinates) => ({ type: 'MultiPolygon' as const, coordinates }));
const collection = { type: 'GeometryCollection' as const, geometries };
const detailed = topology({ lands: collection }) as Topo.Topology<{ lands: Shapes }>;
const world = simplify(presimplify(detailed), SMALLEST_BEND);
const { lands } = world.objects;
checkBorders(neighbors(lands.geometries).map((others, at) => others.filter((other) => other !== at)));

const regionOf = (shape: unknown): number =>
  regions.findIndex(({ territories }) => territories.some((at) => lands.geometries[at] === shape));
const placesOf = (flat: readonly number[]): number[][] =>
  pairsOf(flat).map((at) => project(at).map(Math.round));
const outlines = {
  credit: 'Made with Natural Earth (public domain), by scripts/world-outlines.',
  lands: lands.geometries.map((shape) =>
    feature(world, shape as Topo.MultiPolygon)
      .geometry.coordinates.map(([coast]) => `${pathOf(coast)}z`)
      .join(''),
  ),
  frontiers: mesh(world, lands, (a, b) => regionOf(a) !== regionOf(b))
    .coordinates.map(pathOf)
    .join(''),
  camps: placesOf(CAMPS),
  regionLabels: placesOf(REGION_LABELS),
  lanes: LANES.map(([, , route]) => placesOf(route)),
};
writeFileSync(
  new URL('../../games/empires/view/world.json', import.meta.url),
  `${JSON.stringify(outlines)}\n`,
);
