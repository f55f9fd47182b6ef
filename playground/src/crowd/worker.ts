import { init, type Vec, type WorldStats } from 'carom/2d';
import { messageOf } from '../shell/text.ts';
import { Crowd, type Setup, type Snapshot } from './crowd.ts';

export interface Order {
  /** Given only when it has changed. */
  setup: Setup | undefined;
  /** Whether to scatter new balls, rather than keep the old. It needs a setup. */
  restart: boolean;
  steps: number;
  pointer: Vec | undefined;
}

export interface Report {
  snapshot: Snapshot;
  steps: WorldStats[];
}

const ready = init();
let crowd: Crowd | undefined;

async function carryOut({ setup, restart, steps, pointer }: Order): Promise<void> {
  await ready;
  if (restart) {
    crowd?.dispose();
    crowd = undefined;
  }
  if (setup && crowd) crowd.change(setup);
  else if (setup) crowd = new Crowd(setup);
  const running = crowd;
  if (!running) throw new Error('There is no crowd.');
  const stats = Array.from({ length: steps }, () => running.step(pointer));
  const snapshot = running.snapshot();
  const report: Report = { snapshot, steps: stats };
  postMessage(report, { transfer: [snapshot.positions.buffer, snapshot.velocities.buffer] });
}

addEventListener('message', ({ data }: MessageEvent<Order>) => {
  carryOut(data).catch((error: unknown) => postMessage(messageOf(error)));
});
