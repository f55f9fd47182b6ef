import { type SceneName, scenes } from './scenes.ts';
import { element, part } from './shell/dom.ts';
import { isTaken } from './shell/keys.ts';
import { clearNotice, showNotice } from './shell/notice.ts';
import { Section } from './shell/panel.ts';
import { Player } from './shell/player.ts';
import { oneOf, onOrOff, Setting } from './shell/settings.ts';
import { messageOf } from './shell/text.ts';

const names = Object.keys(scenes) as SceneName[];
const current = new Setting('scene', 'crowd', oneOf(names));
const paused = new Setting('paused', false, onOrOff);
const player = new Player(paused);
const stage = part('#stage');
let visit = new AbortController();

function furnishPage(name: SceneName, canvas: HTMLCanvasElement): void {
  const { title, summary, hint } = scenes[name];
  document.title = `${title} · Carom playground`;
  document.body.dataset.scene = name;
  [...part('#tabs').children].forEach(
    (tab, index) => (tab.ariaCurrent = String(names[index] === name)),
  );
  stage.replaceChildren(canvas);
  part('#pad').replaceChildren();
  part('#hint').replaceChildren(hint);
  part('#panel').replaceChildren(
    element('section', {}, element('h2', {}, title), element('p', {}, summary)),
  );
}

async function show(name: SceneName): Promise<void> {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const { redraw } = player;
  const canvas = element('canvas');
  player.play(undefined);
  furnishPage(name, canvas);
  try {
    const { default: Scene } = await scenes[name].load();
    const section = (title: string): Section => new Section(part('#panel'), title, redraw);
    if (!signal.aborted) player.play(new Scene({ canvas, signal, section, redraw }));
  } catch (error) {
    if (!signal.aborted) showNotice(`The scene could not start: ${messageOf(error)}`);
  }
}

function wireTransport(): void {
  const commands = [
    { button: '#pause', key: 'p', run: () => paused.set(!paused.value) },
    { button: '#step', key: '.', run: () => void player.step() },
    { button: '#reset', key: 'r', run: () => player.reset() },
  ];
  for (const { button, run } of commands) part(button).addEventListener('click', run);
  addEventListener('keydown', (event) => {
    // A held key goes on stepping, but would make the pause flicker.
    if (isTaken(event) || (event.repeat && event.key !== '.')) return;
    commands.find(({ key }) => key === event.key.toLowerCase())?.run();
  });
  const showPause = (): void => void document.body.classList.toggle('paused', paused.value);
  paused.onChange(showPause);
  showPause();
}

/** After a click on a control, the keys still drive the scene. From the keyboard, focus stays. */
function returnFocus({ detail, target }: MouseEvent): void {
  if (
    detail > 0 &&
    target instanceof Element &&
    target.closest('button, label, input:not([type=text])')
  )
    setTimeout(() => stage.focus({ preventScroll: true }));
}

part('#tabs').append(
  ...names.map((name) =>
    element('button', { onclick: () => current.set(name) }, scenes[name].title),
  ),
);
wireTransport();
addEventListener('click', returnFocus);
new ResizeObserver(player.redraw).observe(stage);

let shown = show(current.value);
current.onChange((name) => {
  clearNotice();
  shown = show(name);
});

// For the browser's console, and for the tests.
Object.assign(window, {
  playground: {
    step: (count?: number): Promise<void> => shown.then(() => player.step(count)),
    inspect: (): Promise<unknown> => shown.then(() => player.scene?.inspect()),
  },
});
