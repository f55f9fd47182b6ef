// The package as a user gets it: packed, and installed outside the checkout.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';

const source = join(import.meta.dirname, '..');
const root = join(source, '../..');
const project = mkdtempSync(join(tmpdir(), 'carom-user-'));
const installed = (file) => readFileSync(join(project, 'node_modules/carom', file));

async function run(program, ...args) {
  return (await promisify(execFile)(program, args, { cwd: project })).stdout.trim();
}

const runModule = (code) => run('node', '--input-type=module', '--eval', code);

before(async () => {
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  const tarball = await run('npm', 'pack', '--silent', source);
  await run('npm', 'install', '--offline', '--no-audit', `./${tarball}`);
});

after(() => rmSync(project, { recursive: true }));

test("it has the library's version, its licence and no dependencies", async () => {
  const manifest = JSON.parse(installed('package.json'));
  const version = await runModule(`
    import { init, version } from 'carom';
    await init(import.meta.resolve('carom/carom.wasm'));
    console.log(version());`);
  assert.equal(manifest.version, version);
  assert.equal(manifest.dependencies, undefined);
  assert.deepEqual(installed('LICENSE'), readFileSync(join(root, 'LICENSE')));
});

test("the manual's snippets type-check, and print what they say", async () => {
  const manual = readFileSync(join(root, 'docs/javascript.md'), 'utf8');
  const snippets = [...manual.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], k) => ({
    code,
    name: `snippet${k}`,
  }));
  assert.ok(snippets.length > 0);
  for (const { name, code } of snippets) writeFileSync(join(project, `${name}.ts`), code);
  writeFileSync(
    join(project, 'mistakes.ts'),
    `import { carom2, carom3 } from 'carom';
     // @ts-expect-error
     new carom3.World(new carom2.Level([], []));
     // @ts-expect-error
     new carom3.World().addBody({ position: { x: 0, y: 0 } });
     // @ts-expect-error
     new carom2.World().addBody({ restitutoin: 1 });`,
  );
  const files = ['mistakes.ts', ...snippets.map(({ name }) => `${name}.ts`)];
  const options = [
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    '--skipDefaultLibCheck',
  ];
  await run(join(root, 'node_modules/.bin/tsc'), ...options, ...files).catch((error) =>
    assert.fail(error.stdout),
  );
  for (const { name, code } of snippets) {
    const promised = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => line);
    assert.equal(await run('node', `${name}.js`), promised.join('\n'));
  }
});

test('it loads over HTTP, and can try again after a failure', async (t) => {
  const server = createServer(({ url }, response) => {
    if (url === '/carom.wasm') response.end(installed('dist/carom.wasm'));
    else response.writeHead(url === '/page' ? 200 : 404, { 'content-type': 'text/html' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  const site = `http://127.0.0.1:${server.address().port}`;
  const printed = await runModule(`
    import { init, World } from 'carom/2d';
    try { new World(); } catch (error) { console.log(error.message); }
    await init('${site}/missing.wasm').catch((error) => console.log(error.message));
    await init('${site}/page').catch((error) => console.log(error.message));
    await init('${site}/carom.wasm');
    console.log(new World().getStats().bodies);`);
  assert.deepEqual(printed.split('\n'), [
    'Carom is not loaded yet: `await init()` first',
    `cannot load ${site}/missing.wasm: HTTP status 404`,
    `cannot load ${site}/page: the server sent a web page in its place`,
    '0',
  ]);
});
