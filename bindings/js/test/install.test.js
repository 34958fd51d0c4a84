// The packed file, in an empty project outside the checkout, with the manual's own first effect.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { transform } from 'esbuild';
import { build, createServer } from 'vite';
import { PACKAGE, ROOT } from '../scripts/folders.js';
import { keepPictures, run, useBrowser } from './support.js';

const project = mkdtempSync(`${tmpdir()}/lofx-project-`);
const installed = `${project}/node_modules/lofx`;
after(() => rmSync(project, { recursive: true }));

const manual = readFileSync(`${ROOT}docs/javascript.md`, 'utf8');
const blocks = (language, page = manual) =>
  [...page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, text]) => text);
const tarball = (await run('npm', ['pack', '--silent', '--pack-destination', project], { cwd: PACKAGE })).trim();
writeFileSync(`${project}/package.json`, '{"type": "module"}');
await run('npm', ['install', '--offline', '--no-audit', `./${tarball}`], { cwd: project });
cpSync(`${installed}/media`, `${project}/public/media`, { recursive: true });
writeFileSync(`${project}/main.js`, blocks('js')[0]);
['index', 'plain'].forEach((name, i) => {
  writeFileSync(`${project}/${name}.html`, blocks('html')[i].replace('\n', '<link rel="icon" href="data:,">'));
});

const open = useBrowser({ '/bundled/': `${project}/dist`, '/': project });

async function expectFire(t, address) {
  const page = await open(t, address, { script: keepPictures });
  await page.waitForFunction(() => {
    const pixel = new Uint8Array(4);
    const gl = performance.getEntriesByType('resource').some(({ name }) => name.endsWith('.png')) &&
      document.querySelector('canvas').getContext('webgl');
    gl?.readPixels?.(320, 130, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return pixel[0] > 200 && pixel[2] < pixel[0];
  });
}

// The aim is 250 KB. Levels and world effects do not fit in that, and their limit keeps them from growing unnoticed.
for (const [module, limit] of [['lofx', 250e3], ['lofx-world', 390e3]]) {
  test(`the script and ${module}'s module are under ${limit / 1000} KB gzipped`, t => {
    const size = file => gzipSync(readFileSync(`${installed}/dist/${file}`), { level: 9 }).length;
    for (const kernels of ['simd', 'scalar']) {
      const download = Math.max(size('lofx.js'), size('lofx.global.js')) + size(`${module}-${kernels}.wasm`);
      t.diagnostic(`${kernels}: ${download} bytes`);
      assert.ok(download < limit, `${kernels}: ${download} bytes`);
    }
  });
}

test('the scalar modules use only WebAssembly 1.0', async () => {
  const validate = module => run('wasm-opt', ['--mvp-features', `${installed}/dist/${module}.wasm`], { maxBuffer: Infinity });
  await validate('lofx-scalar');
  await validate('lofx-world-scalar');
  await assert.rejects(validate('lofx-simd'), { code: 1, stderr: /SIMD/ });
});

test('it works from a plain script tag', t => expectFire(t, '/plain.html'));

test('it works when Vite has bundled it', async t => {
  await build({ root: project, base: './', logLevel: 'error' });
  await expectFire(t, '/bundled/');
});

test("it works in Vite's development server", async t => {
  const server = await (await createServer({ root: project, logLevel: 'error', server: { host: '127.0.0.1', hmr: false } })).listen();
  t.after(() => server.close());
  await expectFire(t, server.resolvedUrls.local[0]);
});

test('its types stand alone, and catch mistakes', async () => {
  writeFileSync(`${project}/typed.ts`, `${blocks('js')[0].replace("('canvas')", "('canvas')!").replace('false })', 'false })!')}
    // @ts-expect-error: there is no such kind
    fx.add('glo');
    // @ts-expect-error: it is internal
    fx.pointer;`);
  await run(process.execPath, [`${PACKAGE}node_modules/typescript/bin/tsc`, '--noEmit', '--strict', '--target', 'es2022',
    '--module', 'nodenext', 'typed.ts'], { cwd: project }).catch(error => assert.fail(error.stdout));
});

test("the manual's other JavaScript parses", async () => {
  const all = blocks('js', manual + readFileSync(`${ROOT}README.md`, 'utf8'));
  assert.ok(all.length > 1);
  await Promise.all(all.map(text => transform(text, { format: 'esm' })));
});
