// The gallery: it joins the catalogue, the player, the parameters and the address.
import { Lofx } from '../src/lofx.js';
import { type Runtime, startRuntime } from '../src/runtime.js';
import { Catalogue, type Entry } from './catalogue.js';
import { byId, sentence, tell } from './dom.js';
import { addressOf, type Link, readLink } from './link.js';
import { acceptDrops, download, sourceFromFiles } from './own-files.js';
import { type Help, parameterSections } from './parameters.js';
import { Player } from './player.js';
import { type Source, Stage } from './stage.js';

const canvas = byId('view', HTMLCanvasElement);
const quality = byId('quality', HTMLInputElement);
const paths = [...document.querySelectorAll<HTMLInputElement>('#path input')];
const button = (id: string): HTMLButtonElement => byId(id, HTMLButtonElement);

class Gallery {
  private readonly link = readLink();
  private readonly lofx: Lofx;
  private readonly player: Player;
  private readonly catalogue: Catalogue;
  private latestOpening = 0;
  private addressTimer = 0;

  constructor(private readonly runtime: Runtime, gl: WebGLRenderingContext, private readonly entries: Entry[],
    private readonly help: Help) {
    this.link.still ||= matchMedia('(prefers-reduced-motion: reduce)').matches;
    this.lofx = new Lofx(runtime);
    this.player = new Player(gl, canvas, this.link);
    this.catalogue = new Catalogue(entries, name => { this.choose(name); });
    this.listenToControls();
    this.listenForFiles();
    addEventListener('popstate', () => {
      clearTimeout(this.addressTimer);
      this.follow(readLink());
    });
    this.follow({ ...this.link });
  }

  private listenToControls(): void {
    const change = (part: Partial<Link>): void => {
      Object.assign(this.link, part);
      this.changed();
    };
    const pause = (): void => { change({ still: !this.link.still }); };
    button('pause').addEventListener('click', pause);
    canvas.addEventListener('keydown', event => {
      if (event.key === ' ') {
        event.preventDefault();
        pause();
      }
    });
    button('replay').addEventListener('click', () => {
      change({ still: false });
      this.reopen(this.link.settings);
    });
    button('reset').addEventListener('click', () => { this.reopen(new Map()); });
    quality.addEventListener('input', () => { change({ quality: quality.valueAsNumber }); });
    for (const radio of paths) {
      radio.addEventListener('change', () => { change({ path: radio.value as Link['path'] }); });
    }
  }

  private listenForFiles(): void {
    const chooser = byId('files', HTMLInputElement);
    const open = (files: File[]): void => {
      tell('');
      sourceFromFiles(files).then(source => this.open(source, '', new Map())).catch(tell);
    };
    acceptDrops(open);
    button('open').addEventListener('click', () => { chooser.click(); });
    chooser.addEventListener('change', () => {
      open([...chooser.files ?? []]);
      chooser.value = ''; // so that the same file can be opened again once it is mended
    });
    button('download').addEventListener('click', () => {
      if (this.player.stage) {
        download(this.lofx, this.player.stage, this.link.settings).catch(tell);
      }
    });
  }

  private choose(name: string): void {
    const link = { ...this.link, effect: name, settings: new Map<string, number[]>() };
    this.writeAddress();
    history.pushState(null, '', addressOf(link));
    this.follow(link);
  }

  private follow({ effect, settings, ...view }: Link): void {
    const entry = this.entries.find(each => each.name === effect);
    const { name, folder } = entry ?? this.entries[0];
    const fileName = `${name}.json`;
    const source = { url: `media/${folder}/${fileName}`, fileName, scenery: folder === 'scenes' ? name : undefined };
    Object.assign(this.link, view);
    tell(entry || !effect ? '' : `There is no scene or preset called "${effect}".`);
    this.open(source, name, entry ? settings : new Map<string, number[]>()).catch(tell);
  }

  private reopen(settings: Link['settings']): void {
    if (this.player.stage) {
      tell('');
      this.open(this.player.stage.source, this.link.effect, settings).catch(tell);
    }
  }

  /** If the file is broken, what was playing plays on. */
  private async open(source: Source, name: string, settings: Link['settings']): Promise<void> {
    const opening = ++this.latestOpening;
    this.lofx.quality = this.link.quality;
    const stage = await Stage.open(this.runtime, source);
    if (opening !== this.latestOpening) {
      stage.dispose();
      return;
    }
    this.player.stage?.dispose();
    this.player.stage = stage;
    Object.assign(this.link, { effect: name, settings: new Map() });
    settings.forEach((numbers, key) => { this.set(stage, key, numbers); });
    if (this.link.still) {
      stage.runToBestTime();
    }
    this.describe(stage, name);
    this.changed();
  }

  private set(stage: Stage, key: string, numbers: number[]): void {
    try {
      stage.setNumbers(key, ...numbers);
      this.link.settings.set(key, numbers);
    } catch (error) {
      tell(error);
    }
  }

  private describe(stage: Stage, name: string): void {
    const title = name ? sentence(name) : stage.source.fileName;
    document.title = `${title} – lofx gallery`;
    byId('title', HTMLElement).textContent = title;
    byId('summary', HTMLElement).textContent = this.entries.find(entry => entry.name === name)?.summary ??
      'Your own file. It stays in this browser, so a link cannot open it.';
    byId('parameters', HTMLElement).replaceChildren(...parameterSections(stage, this.help, (key, numbers) => {
      tell('');
      this.set(stage, key, numbers);
      this.changed();
    }));
    this.catalogue.mark(name);
  }

  /** Brings the controls, the picture and the address into line with the link. */
  private changed(): void {
    const { link } = this;
    this.lofx.quality = link.quality;
    quality.value = String(link.quality);
    paths.forEach(radio => { radio.checked = radio.value === link.path; });
    button('pause').textContent = link.still ? 'Play' : 'Pause';
    this.player.redraw();
    // Browsers refuse a page that rewrites its address for every step of a slider.
    clearTimeout(this.addressTimer);
    this.addressTimer = window.setTimeout(() => { this.writeAddress(); }, 150);
  }

  private writeAddress(): void {
    clearTimeout(this.addressTimer);
    history.replaceState(null, '', addressOf(this.link));
  }
}

async function start(): Promise<void> {
  const gl = canvas.getContext('webgl', { alpha: false, antialias: false });
  if (!gl) {
    throw new Error('This browser does not offer WebGL.');
  }
  const [runtime, { entries, help }] = await Promise.all([
    startRuntime(gl, { preserveState: false, onWarning: tell },
      simd => new URL(`gallery-${simd ? 'simd' : 'scalar'}.wasm`, document.baseURI)),
    fetch('catalogue.json').then(response => response.json() as Promise<{ entries: Entry[]; help: Help }>),
  ]);
  new Gallery(runtime, gl, entries, help);
}

start().catch(tell);
