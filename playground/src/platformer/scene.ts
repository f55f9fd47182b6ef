import { init } from 'carom/2d';
import { Sketch } from '../plane/sketch.ts';
import { element } from '../shell/dom.ts';
import { type Binding, Keys } from '../shell/keys.ts';
import type { Readout } from '../shell/panel.ts';
import type { Host, Scene } from '../shell/scene.ts';
import type { Setting } from '../shell/settings.ts';
import { coins } from './course.ts';
import { type Action, type Feat, feats, figures, Game, type Tuning } from './game.ts';
import { drawGame, touchColours } from './view.ts';

await init();

const bindings: Record<Action, Binding> = {
  left: { codes: ['ArrowLeft', 'KeyA'], button: '◀' },
  right: { codes: ['ArrowRight', 'KeyD'], hint: ['run', '←', '→'], button: '▶' },
  drop: { codes: ['ArrowDown', 'KeyS'], hint: ['drop', '↓'], button: 'Drop' },
  jump: { codes: ['Space', 'ArrowUp', 'KeyW'], hint: ['jump', 'Space'], button: 'Jump' },
};

type Side = keyof typeof touchColours;

export default class PlatformerScene implements Scene {
  readonly #sketch: Sketch;
  readonly #keys: Keys<Action>;
  readonly #figure: Setting<Tuning['figure']>;
  readonly #stepHeight: Setting<number>;
  readonly #steepest: Setting<number>;
  readonly #showsTouches: Setting<boolean>;
  readonly #showsTrail: Setting<boolean>;
  readonly #featRows = new Map<Feat, HTMLElement>();
  readonly #touchRows = new Map<Side, Readout>();
  readonly #showCoins: Readout;
  #game: Game;

  constructor(host: Host) {
    this.#sketch = new Sketch(host.canvas);
    this.#keys = new Keys(bindings, host.signal);

    const goals = host.section('Things to try');
    for (const feat of Object.keys(feats) as Feat[])
      this.#featRows.set(
        feat,
        goals.add(
          element(
            'div',
            { className: 'row readout feat', role: 'checkbox', ariaReadOnly: 'true' },
            feats[feat],
          ),
        ),
      );
    this.#showCoins = goals.readout('Rings, which are sensors');

    const mover = host.section('The mover');
    const names = Object.keys(figures) as Tuning['figure'][];
    this.#figure = mover.choice({ key: 'shape', label: 'Shape', initial: 'capsule', names });
    this.#stepHeight = mover.slider({
      key: 'stair',
      label: 'Highest step (cm)',
      initial: 35,
      min: 0,
      max: 60,
    });
    this.#steepest = mover.slider({
      key: 'slope',
      label: 'Steepest floor (°)',
      initial: 46,
      min: 5,
      max: 80,
    });

    const touches = host.section('What it touches');
    this.#touchRows.set('floor', touches.readout('Floor', touchColours.floor));
    this.#touchRows.set('wall', touches.readout('Wall', touchColours.wall));
    this.#touchRows.set('ceiling', touches.readout('Ceiling', touchColours.ceiling));
    this.#showsTouches = touches.toggle({
      key: 'touches',
      label: 'Show their normals',
      initial: true,
    });
    this.#showsTrail = touches.toggle({ key: 'trail', label: 'Show its trail', initial: true });

    this.#game = new Game(this.#tuning());
    for (const setting of [this.#figure, this.#stepHeight, this.#steepest])
      setting.onChange(() => this.#game.tune(this.#tuning()));
  }

  advance(steps: number): void {
    for (let i = 0; i < steps; i++) this.#game.step(this.#keys.take());
  }

  reset(): void {
    this.#game.dispose();
    this.#game = new Game(this.#tuning());
  }

  draw(): void {
    const game = this.#game;
    drawGame(this.#sketch, game, {
      figure: this.#figure.value,
      showsTouches: this.#showsTouches.value,
      showsTrail: this.#showsTrail.value,
    });
    for (const [feat, row] of this.#featRows) row.ariaChecked = String(game.feats.has(feat));
    this.#showCoins(`${coins.length - game.coins.size} of ${coins.length}`);
    for (const [side, show] of this.#touchRows) {
      const normal = game.hero[side]?.normal;
      show(
        normal
          ? `${((180 / Math.PI) * Math.atan2(Math.abs(normal.x), Math.abs(normal.y))).toFixed(0)}°`
          : '–',
      );
    }
  }

  inspect(): unknown {
    const { hero, platforms } = this.#game;
    const { position, floor, wall, ceiling } = hero;
    return {
      position,
      floor,
      wall,
      ceiling,
      platforms: platforms.map((platform) => platform.position),
    };
  }

  dispose(): void {
    this.#game.dispose();
  }

  #tuning(): Tuning {
    return {
      figure: this.#figure.value,
      stepHeight: this.#stepHeight.value / 100,
      steepestDegrees: this.#steepest.value,
    };
  }
}
