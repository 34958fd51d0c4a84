// The visitor's own files, in and out. They never leave the browser.
import type { Lofx } from '../src/lofx.js';
import { make } from './dom.js';
import type { Source, Stage } from './stage.js';

const MOST_TEXT_BYTES = 1 << 20; // LOFX_MAX_EFFECT_BYTES

/**
 * The file to show is the one that none of the others names. It stands in the folder of the presets
 * or the scenes, so it can name their files, and it finds its companions by their names alone.
 */
export async function sourceFromFiles(files: File[]): Promise<Source> {
  const candidates = files.filter(file => !/\.(png|jpe?g)$/i.test(file.name));
  const texts = await Promise.all(candidates.map(file => file.slice(0, MOST_TEXT_BYTES).text()));
  const isNamed = (file: File, i: number): boolean => texts.some((text, j) => j !== i && text.includes(`${file.name}"`));
  const index = Math.max(candidates.findIndex((file, i) => !isNamed(file, i)), 0);
  const main = candidates[index] as File | undefined;
  if (!main) {
    throw new Error('Open an effect file or a scene file, together with the images that it names.');
  }
  const media = new URL('media/', document.baseURI).href;
  const folder = texts[index].includes('"lofx_scene"') ? 'scenes' : 'presets';
  const url = `${media}${folder}/${encodeURIComponent(main.name)}`;
  const fetchOwn = async (wanted: string): Promise<Response> => {
    const name = decodeURIComponent(wanted.slice(wanted.lastIndexOf('/') + 1));
    const file = wanted === url ? main : files.find(each => each !== main && each.name === name);
    const response = file ? new Response(file) : wanted.startsWith(media) && await fetch(wanted);
    if (!response || !response.ok) {
      throw new Error('open or drop it together with the file that names it');
    }
    return response;
  };
  return { url, fileName: main.name, fetch: fetchOwn };
}

/** Calls `open` with the files that are dropped anywhere on the page. */
export function acceptDrops(open: (files: File[]) => void): void {
  const { classList } = document.body;
  addEventListener('dragover', event => {
    if (event.dataTransfer?.types.includes('Files')) {
      event.preventDefault();
      classList.add('dropping');
    }
  });
  addEventListener('dragleave', () => { classList.remove('dropping'); });
  addEventListener('drop', event => {
    classList.remove('dropping');
    if (event.dataTransfer?.files.length) {
      event.preventDefault();
      open([...event.dataTransfer.files]);
    }
  });
}

/** A demonstration adds to its scene and changes it as it plays, so the file is loaded afresh. */
async function fileText(lofx: Lofx, stage: Stage, settings: Map<string, number[]>): Promise<string> {
  const { source } = stage;
  if (stage.isLone) {
    return stage.toEffectFile(stage.effects[0].name, source.url);
  }
  const scene = await lofx.loadScene(source.url, source);
  try {
    settings.forEach((numbers, key) => { scene.setNumbers(key, ...numbers); });
    return scene.toSceneFile(source.url);
  } finally {
    scene.dispose();
  }
}

export async function download(lofx: Lofx, stage: Stage, settings: Map<string, number[]>): Promise<void> {
  const href = URL.createObjectURL(new Blob([await fileText(lofx, stage, settings)], { type: 'application/json' }));
  make('a', { href, download: stage.source.fileName }).click();
  setTimeout(() => { URL.revokeObjectURL(href); }, 60000);
}
