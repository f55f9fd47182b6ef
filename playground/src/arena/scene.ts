import { init, type LevelDef, type Vec } from 'carom/2d';
import { clamp } from '../plane/vectors.ts';
import type { Wall } from '../plane/walls.ts';
import { element } from '../shell/dom.ts';
import { onFile } from '../shell/files.ts';
import { type Gesture, onPress, type Pixel } from '../shell/drag.ts';
import { type Binding, Keys } from '../shell/keys.ts';
import { showNotice } from '../shell/notice.ts';
import type { Readout } from '../shell/panel.ts';
import type { Host, Scene } from '../shell/scene.ts';
import type { Setting } from '../shell/settings.ts';
import { counted, grouped, messageOf, quoted } from '../shell/text.ts';
import { type Action, Game } from './game.ts';
import { arenaSize, builtInPlan, framedPlan, type Plan } from './plan.ts';
import { type Survey, survey } from './survey.ts';
import { ArenaView, type Overlay, overlays } from './view.ts';
import { readWallsFile } from './walls-file.ts';

await init();

const bindings: Record<Action, Binding> = {
  left: { codes: ['ArrowLeft', 'KeyA'], button: '↺' },
  right: { codes: ['ArrowRight', 'KeyD'], hint: ['turn', '←', '→'], button: '↻' },
  back: { codes: ['ArrowDown', 'KeyS'], button: '▼' },
  forward: { codes: ['ArrowUp', 'KeyW'], hint: ['thrust', '↑', '↓'], button: '▲' },
  fire: { codes: ['Space'], hint: ['fire', 'Space'], button: 'Fire' },
};

/** The figure beside each overlay's switch. */
const figures: Record<Overlay, (survey: Survey, game: Game) => string> = {
  bsp: (_, { level }) => counted(level.getStats().leaves, 'sector'),
  sector: ({ sector }) => `no. ${sector}`,
  rays: ({ raySectors }) => counted(raySectors.length, 'sector'),
  sweep: ({ sweepSectors }) => grouped(sweepSectors.length),
  tested: ({ walls }, game) => `${grouped(walls.length)} of ${grouped(game.walls.length)}`,
  groups: ({ groups }) => counted(groups.size, 'group'),
};

export default class ArenaScene implements Scene {
  readonly #host: Host;
  readonly #view: ArenaView;
  readonly #keys: Keys<Action>;
  readonly #overlays = new Map<Overlay, { setting: Setting<boolean>; show: Readout }>();
  readonly #pucks: Setting<number>;
  readonly #stride: Setting<number>;
  readonly #sectorWalls: Setting<number>;
  readonly #showPlan: Readout;
  #game: Game;
  #drawn: Wall[] = [];
  #draft: Wall | undefined;

  constructor(host: Host) {
    this.#host = host;
    this.#view = new ArenaView(host.canvas);
    this.#keys = new Keys(bindings, host.signal);

    const shown = host.section('Overlays');
    for (const key of Object.keys(overlays) as Overlay[])
      this.#overlays.set(key, shown.legend({ key, ...overlays[key] }));

    const bodies = host.section('Bodies');
    this.#pucks = bodies.slider({ key: 'pucks', label: 'Pucks', initial: 70, min: 0, max: 400 });
    this.#stride = bodies.slider({
      key: 'stride',
      label: 'A bullet’s flight in a step',
      initial: 300,
      min: 30,
      max: 10_000,
      logarithmic: true,
    });
    bodies.add(
      element(
        'p',
        { className: 'small' },
        `The arena is ${grouped(arenaSize.x)} wide, and its walls have no thickness.`,
      ),
    );

    const walls = host.section('Walls');
    this.#sectorWalls = walls.slider({
      key: 'leaf',
      label: 'Target walls in a sector',
      initial: 4,
      min: 2,
      max: 32,
    });
    this.#showPlan = walls.readout('Level');
    const picker = walls.add(
      element('input', { type: 'file', accept: '.csv,.tsv,.txt', hidden: true }),
    );
    walls.buttons({
      'Open CSV…': () => picker.click(),
      Undo: () => this.#setDrawn(this.#drawn.slice(0, -1)),
      Restore: () => this.#start(builtInPlan, []),
    });
    walls.add(
      element('p', { className: 'small' }, 'Or drop in a table with the columns x0, y0, x1, y1.'),
    );

    this.#game = new Game(builtInPlan, [], this.#tree(), this.#pucks.value);
    this.#pucks.onChange(() => this.reset());
    this.#sectorWalls.onChange(() => this.#setDrawn(this.#drawn));
    onPress(host.canvas, (at) => this.#beginWall(at));
    onFile(picker, host.signal, (file) => void this.#open(file));
  }

  advance(steps: number): void {
    for (let i = 0; i < steps; i++) this.#game.step(this.#keys.take(), this.#stride.value);
  }

  reset(): void {
    this.#start(this.#game.plan, this.#drawn);
  }

  draw(): void {
    const ahead = survey(this.#game);
    this.#view.draw(
      this.#game,
      ahead,
      (overlay) => this.#overlays.get(overlay)!.setting.value,
      this.#draft,
    );
    for (const [overlay, { show }] of this.#overlays) show(figures[overlay](ahead, this.#game));
    this.#showPlan(this.#game.plan.name);
  }

  inspect(): unknown {
    const { craft, heading, pucks, bullets, tracers, walls, plan } = this.#game;
    return {
      craft,
      heading,
      pucks,
      bullets,
      tracers,
      walls,
      outlines: plan.outlines,
      survey: survey(this.#game),
      camera: this.#view.sketch.camera,
    };
  }

  dispose(): void {
    this.#game.dispose();
  }

  #tree(): LevelDef {
    return { sectorWalls: this.#sectorWalls.value };
  }

  #start(plan: Plan, drawn: Wall[]): void {
    const game = new Game(plan, drawn, this.#tree(), this.#pucks.value);
    this.#game.dispose();
    this.#game = game;
    this.#drawn = drawn;
  }

  #setDrawn(drawn: Wall[]): void {
    this.#drawn = drawn;
    this.#game.rebuild(drawn, this.#tree());
  }

  #beginWall(start: Pixel): Gesture {
    const pointAt = (pixel: Pixel): Vec => {
      const { x, y } = this.#view.sketch.pointAt(pixel);
      return { x: clamp(x, 0, arenaSize.x), y: clamp(y, 0, arenaSize.y) };
    };
    const setDraft = (draft?: Wall): void => {
      this.#draft = draft;
      this.#host.redraw();
    };
    return {
      drag: (to) => setDraft({ from: pointAt(start), to: pointAt(to) }),
      drop: () => {
        if (this.#draft) this.#setDrawn([...this.#drawn, this.#draft]);
        setDraft();
      },
      cancel: setDraft,
    };
  }

  async #open(file: File): Promise<void> {
    try {
      const walls = await readWallsFile(file);
      if (this.#host.signal.aborted) return;
      this.#start(framedPlan(file.name, walls), []);
      showNotice(`Loaded ${counted(walls.length, 'wall')} from ${quoted(file.name)}.`, 'note');
      this.#host.redraw();
    } catch (error) {
      showNotice(`Could not load ${quoted(file.name)}: ${messageOf(error)}.`);
    }
  }
}
