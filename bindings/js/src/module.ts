// The one instance of the WebAssembly module: loading it, its functions and its memory.
import type { Functions, MirroredFunctions } from './generated/signatures.js';

interface Exports extends Functions {
  memory: WebAssembly.Memory;
  malloc: (size: number) => number;
  free: (address: number) => void;
  _initialize: () => void;
}

/** Where carom.wasm is, or its contents. */
export type ModuleSource = string | URL | Response | BufferSource | WebAssembly.Module;

/**
 * The module's functions, by their C names.
 * @internal
 */
export let c = new Proxy({} as Exports, {
  get(): never {
    throw new Error('Carom is not loaded yet: `await init()` first');
  },
});

/**
 * Those that both dimensions have, without their prefixes.
 * @internal
 */
export const mirrored = { 2: {} as MirroredFunctions, 3: {} as MirroredFunctions };

let bytes = new Uint8Array(0);
let view = new DataView(bytes.buffer);
let loading: Promise<void> | undefined;

/**
 * The module's memory. Growth empties every view of it, so none may be kept across a call.
 * @internal
 */
export function memory(): DataView<ArrayBuffer> {
  if (bytes.length === 0) {
    bytes = new Uint8Array(c.memory.buffer);
    view = new DataView(bytes.buffer);
  }
  return view;
}

/** @internal */
export function memoryAsBytes(): Uint8Array {
  memory();
  return bytes;
}

/** @internal */
export function readText(address: number): string {
  const all = memoryAsBytes();
  return new TextDecoder().decode(all.subarray(address, all.indexOf(0, address)));
}

/** The statistics' clock is all that the library asks of its host. */
const system = {
  clock_time_get(_clock: number, _precision: bigint, nanoseconds: number): number {
    memory().setBigUint64(nanoseconds, BigInt(Math.round(performance.now() * 1e6)), true);
    return 0;
  },
};

function read(url: string | URL): Promise<Response | BufferSource> {
  if (!String(url).startsWith('file:') || !('process' in globalThis)) return fetch(url);
  // Node cannot fetch a file, and a bundler would stumble on an import of its own modules.
  return process.getBuiltinModule('node:fs/promises').readFile(new URL(url));
}

async function compile(source: ModuleSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === 'string' || source instanceof URL) return compile(await read(source));
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source))
    return WebAssembly.compile(source);
  if (!(source instanceof Response))
    throw new TypeError('source must be a URL, a Response, a WebAssembly.Module or its bytes');
  if (!source.ok) throw new Error(`cannot load ${source.url}: HTTP status ${source.status}`);
  // Development servers answer with their front page when a file is missing.
  if (source.headers.get('content-type')?.startsWith('text/html'))
    throw new Error(`cannot load ${source.url}: the server sent a web page in its place`);
  return compile(await source.arrayBuffer());
}

async function load(source: ModuleSource): Promise<void> {
  const imports = { wasi_snapshot_preview1: system };
  const { exports } = await WebAssembly.instantiate(await compile(source), imports);
  for (const dimension of [2, 3] as const) {
    const prefix = `carom${dimension}_`;
    const own = Object.entries(exports).filter(([name]) => name.startsWith(prefix));
    const renamed = own.map(([name, value]) => [name.slice(prefix.length), value]);
    mirrored[dimension] = Object.fromEntries(renamed) as MirroredFunctions;
  }
  c = exports as unknown as Exports;
  c._initialize();
}

/**
 * Loads the library, for both dimensions. Await it before using anything else. Once it has
 * succeeded, further calls do nothing.
 * @param source By default, the carom.wasm that lies beside this script.
 */
export function init(source?: ModuleSource): Promise<void> {
  loading ??= load(source ?? new URL('./carom.wasm', import.meta.url)).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** The version of the C library. */
export function version(): string {
  return readText(c.carom_version());
}

/** The size of the module's memory. It grows as needed, up to 2 GiB, and never shrinks. */
export function memoryBytes(): number {
  return memory().byteLength;
}
