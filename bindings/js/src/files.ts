// Loading by URL. The library reads files as it meets their names and cannot wait, so a load is
// tried, the file that it lacked is fetched, and it is tried again. Fetching ahead whatever looks
// like a file's name nearly always makes the first try the last.
import type { Wasm } from './wasm.js';

/** How to fetch a file and all that it names. */
export interface FetchOptions {
  /** In place of the browser's own: for headers, for a signal, or for files that the page already has. */
  fetch?: (url: string) => Promise<Response>;
}

const MOST_BYTES = 64 << 20; // LOFX_MAX_IMAGE_BYTES, the limit of any one file
const MOST_TEXT_BYTES = 1 << 20; // LOFX_MAX_EFFECT_BYTES
const MOST_FILES = 256; // LOFX_MAX_LOAD_FILES
const RELATIVE_FILE = /^[^/\\:][^:]*\.(json|png|jpe?g)$/i;

/** A file's bytes, or why there are none. */
type Fetched = Uint8Array | string;

/** @internal */
export function pageUrl(): string {
  return typeof document === 'undefined' ? location.href : document.baseURI;
}

/** The library knows a file by its URL's path, such as "/fx/big fire.json". */
function pathOf(url: URL): string {
  return url.pathname.replace(/\/+/g, '/').replace(/(%[\da-f]{2})+/gi, escapes => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

function encodePath(path: string): string {
  return path.split(/[/\\]/).map(encodeURIComponent).join('/');
}

/** Stops as soon as the file is past every limit. */
async function readBody(response: Response): Promise<Fetched> {
  if (!response.body) {
    return new Uint8Array(await response.arrayBuffer());
  }
  const reader = response.body.getReader();
  const chunks: BlobPart[] = [];
  const stated = Number(response.headers.get('content-length'));
  for (let size = 0; Math.max(size, stated) <= MOST_BYTES;) {
    const { done, value } = await reader.read();
    if (done) {
      return new Uint8Array(await new Response(new Blob(chunks)).arrayBuffer());
    }
    chunks.push(value);
    size += value.length;
  }
  void reader.cancel();
  return `it is larger than ${String(MOST_BYTES >> 20)} MiB`;
}

/** The strings in a JSON file that look like paths. A broken file is left for the library to explain. */
function likelyNames(bytes: Uint8Array): string[] {
  const names: string[] = [];
  try {
    JSON.parse(new TextDecoder().decode(bytes), (key, value: unknown) => {
      if (typeof value === 'string' && key !== '$schema' && key !== 'name' && RELATIVE_FILE.test(value)) {
        names.push(value);
      }
      return value;
    });
  } catch {
    return [];
  }
  return names;
}

/** @internal The files of one load. They all come from the origin of the first. */
export class Load {
  readonly path: string;
  readonly files = new Map<string, Fetched>();
  private readonly started = new Map<string, Promise<void>>();
  private readonly url: URL;
  private readonly base: URL;

  /** `source` is a URL, or the contents of a file that stands beside the page. */
  constructor(source: string | URL | object, private readonly options: FetchOptions = {}) {
    const isUrl = typeof source === 'string' || source instanceof URL;
    this.url = new URL(isUrl ? source : 'inline.json', pageUrl());
    // Names cannot start from a data: or blob: URL, so they start from the page.
    this.base = /^(data|blob):/.test(this.url.protocol) ? new URL('inline.json', pageUrl()) : this.url;
    this.path = pathOf(this.base);
    if (!isUrl) {
      this.files.set(this.path, new TextEncoder().encode(JSON.stringify(source)));
    }
  }

  /** Gets a file, and those that it seems to name. */
  async fetch(path: string): Promise<void> {
    const url = new URL(this.base);
    url.pathname = encodePath(path);
    url.search = '';
    const file = this.files.get(path) ?? await this.download(path === this.path ? this.url : url);
    this.files.set(path, file);
    const names = typeof file === 'string' || file.length > MOST_TEXT_BYTES ? [] : likelyNames(file);
    const waits: Promise<void>[] = [];
    for (const named of names.map(name => pathOf(new URL(encodePath(name), url)))) {
      if (named !== this.path && !this.started.has(named) && this.started.size < MOST_FILES) {
        const wait = this.fetch(named);
        this.started.set(named, wait);
        waits.push(wait);
      }
    }
    await Promise.all(waits);
  }

  private async download(url: URL): Promise<Fetched> {
    try {
      const response = await (this.options.fetch ?? fetch)(url.href);
      return response.ok ? await readBody(response) : `HTTP ${String(response.status)} ${response.statusText}`.trim();
    } catch (error) {
      return error instanceof Error ? error.message : String(error);
    }
  }
}

/** @internal What the module takes for its disk. */
export class Files {
  private current?: Load;
  private missing?: string;

  constructor(private readonly wasm: Wasm) {}

  imports(): WebAssembly.ModuleImports {
    const { wasm } = this;
    const find = (at: number): Fetched | undefined => this.current?.files.get(wasm.string(at));
    return {
      host_file_fault: (at: number) => {
        const file = find(at);
        if (file === undefined) {
          this.missing = wasm.string(at);
        }
        return typeof file === 'object' ? 0 : wasm.text(file ?? 'a file has to be fetched, so use setFile()', 12);
      },
      host_file_size: (at: number) => find(at)?.length,
      host_file_copy: (at: number, to: number) => { wasm.memory.u8.set(find(at) as Uint8Array, to); },
    };
  }

  /** Runs `read` on the files that a load has now. */
  readNow<T>(load: Load, read: (path: string) => T): T {
    this.current = load;
    this.missing = undefined;
    try {
      return read(load.path);
    } finally {
      this.current = undefined;
    }
  }

  /** Runs `read`, which throws if it fails, until it has had every file that it asks for. */
  async read<T>(load: Load, read: (path: string) => T): Promise<T> {
    for (let path = load.path; ;) {
      await load.fetch(path);
      try {
        return this.readNow(load, read);
      } catch (error) {
        if (this.missing === undefined) {
          throw error;
        }
        path = this.missing;
      }
    }
  }
}
