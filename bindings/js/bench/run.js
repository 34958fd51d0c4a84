// Times the SIMD module beside the scalar one, in Chromium, and prints a table.
import { launchBrowser } from '../scripts/browser.js';
import { PACKAGE } from '../scripts/folders.js';
import { serve } from '../scripts/serve.js';
import { games } from './games.js';

const [browser, server] = await Promise.all([launchBrowser(), serve({ '/': PACKAGE })]);
try {
  const page = await browser.newPage();
  await page.goto(`${server.url}bench/`);
  console.log(`Chromium ${browser.version()}\n\n| frame | path | particles | scalar | SIMD | ratio |`);
  console.log('| --- | --- | --- | --- | --- | --- |');
  for (const name of Object.keys(games)) {
    for (const path of /** @type {const} */ (['shader', 'fallback'])) {
      const { particles, scalar, simd } = await page.evaluate(async ({ name, path }) =>
        (await import('./measure.js')).compareModules(name, path), { name, path });
      const cells = [name, path, particles, `${scalar.toFixed(2)} ms`, `${simd.toFixed(2)} ms`, `${(scalar / simd).toFixed(2)}x`];
      console.log(`| ${cells.join(' | ')} |`);
    }
  }
} finally {
  server.close();
  await browser.close();
}
