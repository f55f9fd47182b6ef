// Serves the built playground, and opens it in Chromium. Pages start paused and are moved on a step
// at a time, so no test depends on how fast the machine is.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { preview } from 'vite';

export const desktop = { viewport: { width: 1000, height: 640 } };
export const phone = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

// Only a fault makes a test wait this long.
const patience = 120_000;

// The graphics driver's advice on speed, when it is asked for a screenshot, is not the page's doing.
const isDriverAdvice = (text) => text.includes('GPU stall due to ReadPixels');

// A full browser fetches the icon when it likes, and a reload may cut that short.
const isCancelledIcon = (request) =>
  request.url().endsWith('/icon.svg') && request.failure().errorText === 'net::ERR_ABORTED';

/** Someone at a page, with the actions that the tests share. */
class Visitor {
  complaints = [];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(patience);
    page.on(
      'console',
      (message) => isDriverAdvice(message.text()) || this.complaints.push(message.text()),
    );
    page.on('pageerror', (error) => this.complaints.push(error.stack));
    page.on(
      'requestfailed',
      (request) => isCancelledIcon(request) || this.complaints.push(`${request.url()} failed`),
    );
  }

  /** The scene's state, with typed arrays as plain ones. */
  async inspect() {
    const json = await this.page.evaluate(async () => {
      const plain = (_, value) =>
        ArrayBuffer.isView(value) ? [...value] : typeof value === 'bigint' ? String(value) : value;
      return JSON.stringify(await window.playground.inspect(), plain);
    });
    return JSON.parse(json);
  }

  /** Takes some steps, and gives the state after them. */
  async step(count) {
    await this.page.evaluate((steps) => window.playground.step(steps), count);
    return this.inspect();
  }

  /** The same with some keys held down. */
  async hold(keys, count) {
    for (const key of keys) await this.page.keyboard.down(key);
    const state = await this.step(count);
    for (const key of keys) await this.page.keyboard.up(key);
    return state;
  }

  /** Waits until the page shows all that has happened. */
  drawn() {
    return this.page.evaluate(async () => {
      await window.playground.inspect();
      await new Promise(requestAnimationFrame);
    });
  }

  async text(selector) {
    await this.drawn();
    return this.page.locator(selector).innerText();
  }

  readout(label) {
    return this.text(`output[aria-label="${label}"]`);
  }

  async notice() {
    return this.page.locator('#notice:visible p').innerText();
  }

  async type(label, text) {
    const field = this.page.getByLabel(label, { exact: true });
    await field.fill(text);
    await field.press('Enter');
    await field.blur();
  }

  /** Clicks a button, a switch or a choice. */
  press(name, role = 'button') {
    return this.page.getByRole(role, { name, exact: true }).click();
  }

  stage() {
    return this.page.locator('#stage').boundingBox();
  }

  async drag(from, to) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 2 });
    await this.page.mouse.up();
  }

  /** Sets the fingers that are on the screen. */
  async touch(type, touchPoints = []) {
    this.devtools ??= await this.page.context().newCDPSession(this.page);
    await this.devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  }

  async fingerDrag(from, to) {
    await this.touch('touchStart', [from]);
    await this.touch('touchMove', [{ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }]);
    await this.touch('touchMove', [to]);
    await this.touch('touchEnd');
  }

  /** Takes some steps with a finger on each of some buttons of the pad. */
  async holdButtons(names, count) {
    const fingers = [];
    for (const name of names) {
      const { x, y, width, height } = await this.page
        .locator(`#pad [aria-label=${name}]`)
        .boundingBox();
      fingers.push({ x: x + width / 2, y: y + height / 2, id: fingers.length });
    }
    await this.touch('touchStart', fingers);
    const state = await this.step(count);
    await this.touch('touchEnd');
    return state;
  }

  /** A checksum of what the stage's 2D canvases show. */
  async picture() {
    await this.drawn();
    return this.page.$$eval('#stage canvas', (layers) => {
      let sum = 0;
      for (const layer of layers) {
        const copy = new OffscreenCanvas(layer.width, layer.height).getContext('2d');
        copy.drawImage(layer, 0, 0);
        const { data } = copy.getImageData(0, 0, layer.width, layer.height);
        for (const pixel of new Int32Array(data.buffer)) sum = (Math.imul(sum, 31) + pixel) | 0;
      }
      return sum;
    });
  }

  /** The red, green and blue on the screen at some places. */
  async colours(places) {
    await this.drawn();
    const png = await this.page.screenshot();
    return this.page.evaluate(
      async ([base64, points]) => {
        const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
        const image = await createImageBitmap(new Blob([bytes]));
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d', {
          willReadFrequently: true,
        });
        context.drawImage(image, 0, 0);
        return points.map(({ x, y }) => [...context.getImageData(x, y, 1, 1).data.slice(0, 3)]);
      },
      [png.toString('base64'), places],
    );
  }

  setting(key) {
    return new URL(this.page.url()).searchParams.get(key);
  }
}

const root = fileURLToPath(new URL('..', import.meta.url));
const server = await preview({ root, logLevel: 'warn', preview: { host: '127.0.0.1', port: 0 } });
const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ||
    execFileSync('sh', ['-c', 'command -v chromium-headless-shell']).toString().trim(),
  args: ['--disable-gpu', '--disable-quic', '--enable-unsafe-swiftshader'],
});
after(() => Promise.all([browser.close(), server.close()]));

/** Runs `use` on a new page, and fails if anything reaches its console. */
export async function visit(query, device, use) {
  const page = await browser.newPage(device);
  const visitor = new Visitor(page);
  try {
    await page.goto(`${server.resolvedUrls.local[0]}?paused=true&${query}`);
    await visitor.drawn();
    await use(visitor);
    await visitor.drawn();
    assert.deepEqual(visitor.complaints, []);
  } finally {
    await page.close();
  }
}
