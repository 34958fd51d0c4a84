// What the browser tests share: a browser and a server for each file, and comparing pictures.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { after, before } from 'node:test';
import { promisify } from 'node:util';
import { launchBrowser } from '../scripts/browser.js';
import { BUILD, NATIVE_LOFX, ROOT } from '../scripts/folders.js';
import { serve } from '../scripts/serve.js';

export const PICTURES = `${BUILD}pictures/`;
export const LEAST_PSNR = 40; // between two rasterisers: SwiftShader and Mesa's
mkdirSync(PICTURES, { recursive: true });

export async function run(program, args, options) {
  return (await promisify(execFile)(program, args, options)).stdout;
}

export const lofx = (...args) => run(NATIVE_LOFX, args, { cwd: ROOT });

export async function psnr(a, b) {
  return Number((await lofx('diff', a, b)).split(/\s+/)[1].replace('inf', 'Infinity'));
}

export async function renderNatively(what, name, ...options) {
  const picture = `${PICTURES}${name}-native.png`;
  await lofx('render', what, '--gl=gles2', '--size=640x360', ...options, '-o', picture);
  return picture;
}

export function savePicture(name, dataUrl) {
  writeFileSync(`${PICTURES}${name}.png`, dataUrl.split(',')[1], 'base64');
  return `${PICTURES}${name}.png`;
}

/** `open` gives a page that fails its test if the console hears anything, as it does of each refused WebGL call. */
export function useBrowser(folders) {
  let browser, server;
  before(async () => {
    [browser, server] = await Promise.all([launchBrowser(), serve(folders)]);
  });
  after(async () => {
    server.close();
    await browser.close();
  });
  return async function open(t, address, { script, allowed = /^$/, ...options } = {}) {
    const context = await browser.newContext({ baseURL: server.url, ...options });
    const page = await context.newPage();
    const complaints = [];
    const harmless = /CONTEXT_LOST_WEBGL|GPU stall due to ReadPixels/;
    page.setDefaultTimeout(120000);
    page.on('pageerror', error => complaints.push(String(error)));
    page.on('console', message => {
      if (['warning', 'error'].includes(message.type()) && !harmless.test(message.text()) && !allowed.test(message.text())) {
        complaints.push(message.text());
      }
    });
    t.after(async () => {
      await context.close();
      assert.deepEqual(complaints, []);
    });
    if (script) {
      await page.addInitScript(script);
    }
    await page.goto(address);
    return page;
  };
}

/** For `script`: canvases keep their picture until it is read. */
export function keepPictures() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type, options) {
    return getContext.call(this, type, { ...options, preserveDrawingBuffer: true });
  };
}
