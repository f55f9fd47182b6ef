import { type Level, SURFACE_ONE_WAY, type Vec } from 'carom/2d';
import { type Camera, Sketch } from '../plane/sketch.ts';
import { along, angleOf, direction, scaled, unpack } from '../plane/vectors.ts';
import type { Wall } from '../plane/walls.ts';
import { element } from '../shell/dom.ts';
import { faded, palette } from '../shell/palette.ts';
import { craftRadius, type Game, puckRadius, tracerSteps } from './game.ts';
import { arenaSize } from './plan.ts';
import type { Survey } from './survey.ts';

export const overlays = {
  bsp: { label: 'The BSP', colour: '#4d5f82', initial: true },
  sector: { label: 'The craft’s sector', colour: palette.violet, initial: true },
  rays: { label: 'Its three rays', colour: palette.amber, initial: true },
  sweep: { label: 'Sectors of its sweep', colour: palette.teal, initial: true },
  tested: { label: 'Walls tested', colour: palette.red, initial: true },
  groups: { label: 'Bodies by sector', colour: palette.blue, initial: false },
};

export type Overlay = keyof typeof overlays;

/** Neighbouring numbers get hues far apart, by the golden angle. */
function sectorColour(sector: number): string {
  return `hsl(${(sector * 137.5) % 360} 70% 68%)`;
}

function polygonOf(level: Level, sector: number): Vec[] {
  return unpack(level.getSectorPolygon(sector));
}

/** The walls and the BSP have a canvas of their own, since a file may have thousands of them. */
export class ArenaView {
  readonly sketch: Sketch;
  readonly #backdrop = new Sketch(element('canvas'));
  #backdropShows: unknown[] = [];

  constructor(canvas: HTMLCanvasElement) {
    this.sketch = new Sketch(canvas);
    canvas.before(this.#backdrop.canvas);
  }

  draw(
    game: Game,
    survey: Survey,
    shows: (overlay: Overlay) => boolean,
    draft: Wall | undefined,
  ): void {
    const { clientWidth: width, clientHeight: height } = this.sketch.canvas;
    const zoom = 0.94 * Math.min(width / arenaSize.x, height / arenaSize.y);
    const camera = { centre: scaled(arenaSize, 0.5), zoom };
    const wanted = [game.level, shows('bsp'), width, height, devicePixelRatio];
    if (wanted.some((value, i) => value !== this.#backdropShows[i]))
      this.#drawBackdrop(game, camera, shows('bsp'));
    this.#backdropShows = wanted;

    this.sketch.begin(camera);
    this.sketch.within(game.plan.outlines, () => {
      if (shows('sweep')) this.#tint(game.level, survey.sweepSectors, palette.teal, 0.1);
      if (shows('sector')) this.#tint(game.level, [survey.sector], palette.violet, 0.24);
    });
    if (shows('tested'))
      this.sketch.segments(
        survey.walls.map((wall) => game.walls[wall]!),
        { stroke: palette.red, width: 3 },
      );
    if (shows('sweep')) this.#drawSweep(survey);
    if (shows('rays'))
      for (const ray of survey.rays)
        this.sketch.arrow(ray, survey.move, { stroke: palette.amber, width: 1.25 });
    if (shows('groups')) this.#drawGroups(survey);
    else
      for (const puck of game.pucks) this.sketch.circle(puck, puckRadius, { fill: palette.blue });
    this.#drawTracers(game);
    this.#drawCraft(game);
    if (draft) this.sketch.segments([draft], { stroke: palette.text, width: 2, dash: [2, 6] });
  }

  #drawBackdrop({ level, plan, walls }: Game, camera: Camera, showsTree: boolean): void {
    const sketch = this.#backdrop;
    sketch.begin(camera);
    sketch.polygons(plan.outlines.slice(0, 1), { fill: palette.floor });
    sketch.polygons(plan.outlines.slice(1), { fill: palette.rock });
    if (showsTree)
      sketch.within(plan.outlines.slice(0, 1), () => {
        for (let sector = level.getStats().leaves; sector-- > 0;)
          sketch.polygons([polygonOf(level, sector)], { stroke: '#34425e' });
      });
    for (const wall of walls) {
      const dash = wall.flags === SURFACE_ONE_WAY ? [4, 5] : [];
      sketch.segments([wall], { stroke: palette.wall, width: walls.length > 1000 ? 1 : 2, dash });
    }
  }

  #tint(level: Level, sectors: number[], colour: string, opacity: number): void {
    for (const sector of sectors)
      this.sketch.polygons([polygonOf(level, sector)], {
        fill: faded(colour, opacity),
        stroke: faded(colour, 0.5),
      });
  }

  #drawSweep({ start, move, hit }: Survey): void {
    const end = along(start, move);
    const flank = scaled(direction(angleOf(move) + Math.PI / 2), craftRadius);
    const band = [
      along(start, flank),
      along(end, flank),
      along(end, flank, -1),
      along(start, flank, -1),
    ];
    this.sketch.polygons([band], { fill: faded(palette.teal, 0.1) });
    this.sketch.circle(end, craftRadius, {
      stroke: palette.teal,
      width: 1.5,
      dash: hit ? [] : [3, 4],
    });
    if (hit) this.sketch.circle(hit.point, 5, { fill: palette.text });
  }

  #drawGroups({ groups, start }: Survey): void {
    for (const [sector, bodies] of groups) {
      const colour = sectorColour(sector);
      const hub = bodies.reduce((sum, body) => along(sum, body, 1 / bodies.length), { x: 0, y: 0 });
      this.sketch.segments(
        bodies.map((to) => ({ from: hub, to })),
        { stroke: colour, width: 0.6 },
      );
      for (const body of bodies)
        if (body !== start) this.sketch.circle(body, puckRadius, { fill: colour });
    }
  }

  #drawTracers({ tracers, steps }: Game): void {
    for (const { points, step } of tracers) {
      const glow = (1 - (steps - step) / tracerSteps) ** 2;
      this.sketch.polyline(points, { stroke: faded(palette.amber, 0.2 * glow), width: 6 });
      this.sketch.polyline(points, { stroke: faded('#fff3d6', glow), width: 1.5 });
    }
  }

  #drawCraft({ craft: { position }, heading, isThrusting }: Game): void {
    const at = (turn: number, radii: number): Vec =>
      along(position, direction(heading + turn), radii * craftRadius);
    if (isThrusting)
      this.sketch.polygons([[at(2.6, 0.9), at(Math.PI, 2), at(-2.6, 0.9)]], {
        fill: faded(palette.amber, 0.45),
      });
    this.sketch.circle(position, craftRadius, { fill: palette.amber });
    this.sketch.polygons([[at(0, 0.72), at(2.35, 0.68), at(Math.PI, 0.2), at(-2.35, 0.68)]], {
      fill: palette.night,
    });
  }
}
