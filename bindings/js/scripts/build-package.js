// Fills dist/ and media/, which are what `npm pack` takes.
import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { BUILD, PACKAGE, ROOT } from './folders.js';

process.chdir(PACKAGE);
for (const folder of ['dist', 'media']) {
  rmSync(folder, { recursive: true, force: true });
}

const common = { entryPoints: ['src/index.ts'], bundle: true, minify: true, sourcemap: true, target: 'es2017' };
await build({ ...common, format: 'esm', outfile: 'dist/lofx.js', supported: { 'import-meta': true } });
await build({
  ...common,
  format: 'iife',
  globalName: 'Lofx',
  outfile: 'dist/lofx.global.js',
  banner: { js: 'var lofxScriptUrl=typeof document>"u"?location.href:document.currentScript.src;' },
  define: { 'import.meta.url': 'lofxScriptUrl' },
});
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json'], { stdio: 'inherit' });

for (const module of ['lofx-simd', 'lofx-scalar', 'lofx-world-simd', 'lofx-world-scalar']) {
  cpSync(`${BUILD}wasm/${module}.wasm`, `dist/${module}.wasm`);
}
cpSync(`${ROOT}LICENSE`, 'dist/LICENSE');
cpSync(`${ROOT}media`, 'media', { recursive: true, filter: path => !/\.(c|h|txt)$/.test(path) });
