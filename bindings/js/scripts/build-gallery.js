// Writes the gallery, as static files, into build-web/site. The native lofx
// program draws the catalogue's pictures.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { BUILD, NATIVE_LOFX, PACKAGE, ROOT, SITE } from './folders.js';

/** @param {string[]} args */
async function lofx(...args) {
  return (await promisify(execFile)(NATIVE_LOFX, args, { cwd: ROOT })).stdout;
}

/** @param {string} folder */
function namesIn(folder) {
  return readdirSync(`${ROOT}media/${folder}`).filter(file => file.endsWith('.json')).map(file => basename(file, '.json'));
}

/**
 * The first sentence of some Markdown, as plain text. What it says of clicks is for the viewer.
 * @param {string} text
 */
function summarise(text) {
  const plain = text.replace(/\[([^\]]*)\]\([^)]*\)/g, '$1').replace(/[`*]/g, '').replace(/(; click|\.\s|\.$).*/, '').trim();
  return plain && `${plain[0].toUpperCase()}${plain.slice(1)}.`;
}

/** The demonstrations come in the program's order, and then any scene file that has no scenery. */
async function listEntries() {
  const listing = (await lofx('list')).split('Presets:')[0];
  const demos = new Map([...listing.matchAll(/^ +(\w+) +(.*)/gm)].map(([, name, summary]) => [name, summary]));
  const manual = readFileSync(`${ROOT}docs/presets.md`, 'utf8');
  return [
    ...[...new Set([...demos.keys(), ...namesIn('scenes')])].map(name => ({
      name, folder: 'scenes', summary: summarise(demos.get(name) ?? 'a scene file, shown with no scenery'),
      shown: demos.has(name) ? name : `media/scenes/${name}.json`,
    })),
    ...namesIn('presets').map(name => ({
      name, folder: 'presets', summary: summarise(manual.match(`\n\\| \\[?\`${name}\`[^|]*\\|([^|]*)`)?.[1] ?? ''),
      shown: name,
    })),
  ];
}

/** The modules leave out the parameters' help, so it comes from the page that the same tables generate. */
function readHelp() {
  /** @type {Record<string, string>} */
  const help = {};
  for (const section of readFileSync(`${ROOT}docs/parameters.md`, 'utf8').split('\n## ')) {
    const topic = section.split('\n')[0].toLowerCase();
    section.split('\n### ').forEach((part, i) => {
      const prefixes = i === 0 ? [''] : [...part.split('\n')[0].matchAll(/`(.+?)`/g)].map(([, group]) => `${group}.`);
      for (const [, name, text] of part.matchAll(/^\| `(\w+)`.*\| (.+) \|$/gm)) {
        prefixes.forEach(prefix => { help[`${topic} ${prefix}${name}`] = text.replaceAll('`', ''); });
      }
    });
  }
  return help;
}

process.chdir(PACKAGE);
rmSync(SITE, { recursive: true, force: true });
mkdirSync(`${SITE}pictures`, { recursive: true });

await build({ entryPoints: ['gallery/main.ts'], bundle: true, minify: true, format: 'esm', target: 'es2020',
  outfile: `${SITE}gallery.js` });
for (const file of ['gallery/index.html', 'gallery/style.css', `${BUILD}wasm/gallery-simd.wasm`,
  `${BUILD}wasm/gallery-scalar.wasm`]) {
  cpSync(file, SITE + basename(file));
}
cpSync(`${ROOT}media`, `${SITE}media`, { recursive: true, filter: path => !/\.(c|h|txt)$/.test(path) });

const entries = await listEntries();
writeFileSync(`${SITE}catalogue.json`, JSON.stringify({ entries, help: readHelp() }));
const queue = [...entries];
await Promise.all([1, 2].map(async () => {
  for (let entry; (entry = queue.pop());) {
    await lofx('render', entry.shown, '--size=256x144', '-o', `${SITE}pictures/${entry.name}.png`);
  }
}));
