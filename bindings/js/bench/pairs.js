// Times the package on the uniform scene of the native benchmark, beside the native library and the
// npm packages that do the same job. Their pairs are compared in every frame that they run.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import boxIntersect from 'box-intersect';
import { carom2, carom3, init } from 'carom';
import Flatbush from 'flatbush';
import { nativeProgram } from '../native/programs.js';

const usage = `Usage: scripts/bench-js [--tiny]
Times finding the pairs of 100,000 boxes, or of 1,000 to check that the benchmark works.`;

// The package and the native library take many short turns, so that a change in the machine's speed
// falls on both alike. The peers take a hundred times as long, and run only now and then.
const turns = 24;
const framesPerTurn = 4;
const turnsBetweenPeers = 6;
const peers = ['boxIntersect', 'flatbush'];

// The engine compiles hot code again in the background, which takes about a second.
const warmUpTurns = 6;

/** Frames of drifting boxes with edges from 0.5 to 1.5, and about one pair a box. */
function makeFrames(axes, count) {
  let seed = 1;
  const centred = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32 - 0.5;
  const width = ((count / 2) * 2 ** axes) ** (1 / axes);
  const frames = Array.from({ length: framesPerTurn }, () => new Float32Array(2 * axes * count));
  for (let box = 0; box < count; box++)
    for (let axis = 0; axis < axes; axis++) {
      const [centre, velocity, edge] = [width * centred(), 0.1 * centred(), 1 + centred()];
      frames.forEach((boxes, frame) => {
        boxes[2 * axes * box + axis] = centre + frame * velocity - edge / 2;
        boxes[2 * axes * box + axes + axis] = centre + frame * velocity + edge / 2;
      });
    }
  return frames;
}

/** Depends neither on the order of the pairs nor on the order within one. */
function digest(pairs) {
  let sum = 0;
  for (let k = 0; k < pairs.length; k += 2) {
    const [a, b] = [Math.min(pairs[k], pairs[k + 1]), Math.max(pairs[k], pairs[k + 1])];
    const mixed = Math.imul(Math.imul(a, 0x9e3779b1) ^ b, 0x85ebca6b);
    sum = (sum + (mixed ^ (mixed >>> 15))) >>> 0;
  }
  return sum;
}

/** `prepare` puts the boxes in the form that a contestant likes, and is not timed. */
function timed(findPairs, prepare = (boxes) => boxes) {
  return (boxes) => {
    const input = prepare(boxes);
    const start = performance.now();
    const pairs = findPairs(input);
    return { milliseconds: performance.now() - start, answer: digest(pairs) };
  };
}

function withBoxIntersect(axes) {
  const findPairs = (boxes) => {
    const pairs = [];
    boxIntersect(boxes, (a, b) => void pairs.push(a, b));
    return pairs;
  };
  const nest = (boxes) =>
    Array.from({ length: boxes.length / (2 * axes) }, (_, k) => [
      ...boxes.subarray(2 * axes * k, 2 * axes * (k + 1)),
    ]);
  return timed(findPairs, nest);
}

const withFlatbush = timed((boxes) => {
  const index = new Flatbush(boxes.length / 4, 16, Float32Array);
  for (let k = 0; k < boxes.length; k += 4)
    index.add(boxes[k], boxes[k + 1], boxes[k + 2], boxes[k + 3]);
  index.finish();
  const pairs = [];
  for (let k = 0; k < boxes.length; k += 4)
    for (const other of index.search(boxes[k], boxes[k + 1], boxes[k + 2], boxes[k + 3]))
      if (other > k / 4) pairs.push(k / 4, other);
  return pairs;
});

function startNative(axes, count) {
  const child = spawn(nativeProgram('time_pairs', axes), [count], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function run(boxes) {
    child.stdin.write(new Uint8Array(boxes.buffer));
    const [milliseconds, answer] = (await lines.next()).value.split(' ').map(Number);
    return { milliseconds, answer };
  }
  return { run, stop: () => child.stdin.end() };
}

/** Each contestant's median time for a frame. A turn's first frame only warms the caches. */
async function race(contestants, frames) {
  const answers = [];
  const samples = new Map(Object.keys(contestants).map((name) => [name, []]));
  async function takeTurn(name, firstFrame, counts) {
    for (let frame = firstFrame; frame < framesPerTurn; frame++) {
      const { milliseconds, answer } = await contestants[name](frames[frame]);
      if ((answers[frame] ??= answer) !== answer)
        throw new Error(`${name} and the native library differ in frame ${frame}`);
      if (counts && frame > 0) samples.get(name).push(milliseconds);
    }
  }
  for (let turn = 0; turn < turns; turn++)
    for (const name of samples.keys()) {
      if (!peers.includes(name)) await takeTurn(name, 0, turn >= warmUpTurns);
      else if ((turn + 1) % turnsBetweenPeers === 0)
        await takeTurn(name, framesPerTurn - 1, turn >= warmUpTurns);
    }
  const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];
  return Object.fromEntries([...samples].map(([name, times]) => [name, median(times)]));
}

async function measure(carom, axes, count) {
  const broad = new carom.Broad();
  const pairs = new Uint32Array(4 * count);
  const native = startNative(axes, count);
  const contestants = {
    native: native.run,
    package: timed((boxes) => broad.findPairs(boxes, pairs)),
    boxIntersect: withBoxIntersect(axes),
    ...(axes === 2 && { flatbush: withFlatbush }),
  };
  const times = await race(contestants, makeFrames(axes, count)).finally(native.stop);
  broad.dispose();

  const ratio = (value, isMet) => `${value.toFixed(1)}×${isMet(value) ? '' : ' (missed)'}`;
  return [
    `pairs${axes}d/uniform/${count / 1000}k`,
    ...['package', 'native', ...peers].map((name) => times[name]?.toFixed(2) ?? '-'),
    ratio(times.package / times.native, (value) => value <= 3),
    ratio(
      Math.min(...peers.map((name) => times[name] ?? Infinity)) / times.package,
      (value) => value >= 5,
    ),
  ];
}

const { values } = parseArgs({ options: { tiny: { type: 'boolean' }, help: { type: 'boolean' } } });
if (values.help) console.log(usage);
else {
  await init();
  const count = values.tiny ? 1000 : 100000;
  const heading = [
    'ms a frame',
    'Package',
    'Native',
    'box-intersect',
    'flatbush',
    'Over native (≤ 3×)',
    'Speed-up (≥ 5×)',
  ];
  const rows = [
    heading,
    heading.map(() => '---'),
    await measure(carom2, 2, count),
    await measure(carom3, 3, count),
  ];
  for (const row of rows) console.log(`| ${row.join(' | ')} |`);
}
