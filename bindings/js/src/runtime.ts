// Loads the right module for this browser, and joins it to a WebGL context.
import { Files } from './files.js';
import { checkPath, Renderers } from './renderers.js';
import type { ParameterInfo, Path } from './types.js';
import { LofxError, Wasm } from './wasm.js';
import { type GL, WebGLBridge } from './webgl.js';

/** What `createLofx` takes. */
export interface LofxOptions {
  /** Loads the larger module, which adds levels and the world effects: water, decals, lamps and shadows. */
  world?: boolean;
  /** `'auto'`, the default, takes shaders wherever they build. */
  path?: Path;
  /**
   * By default WebGL's state is the same after a draw as before it. With `false`, lofx does not wait
   * for the GPU process to tell it that state, and leaves whatever it used at WebGL's defaults.
   */
  preserveState?: boolean;
  /** `false` takes the scalar module even where the browser has WebAssembly SIMD. */
  simd?: boolean;
  /** The folder that holds the .wasm files, if they are not beside the script. */
  wasmFolder?: string | URL;
  /** Hears of likely mistakes, once each. The default is `console.warn`. */
  onWarning?: (message: string) => void;
}

/** @internal All that one Lofx and its scenes share. */
export interface Runtime {
  wasm: Wasm;
  files: Files;
  renderers: Renderers;
  /** What js_list_parameters() has told. */
  listed: ParameterInfo[];
  disposed: boolean;
}

// A module whose one function is `i32.const 0, i32x4.splat, i32x4.bitmask, drop`.
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0,
  10, 12, 1, 10, 0, 65, 0, 253, 17, 253, 164, 1, 26, 11];

async function instantiate(url: URL, imports: WebAssembly.Imports): Promise<WebAssembly.Instance> {
  try {
    const response = await fetch(url);
    if (!response.ok) {
      throw new Error(`HTTP ${String(response.status)}`);
    }
    // Streaming would fail on the many servers that do not know the type application/wasm.
    return (await WebAssembly.instantiate(await response.arrayBuffer(), imports)).instance;
  } catch (error) {
    throw new LofxError(`cannot load ${url.href} (${String(error)}); serve the .wasm files of ` +
      'lofx/dist, and give their folder as wasmFolder');
  }
}

/** The C library asks the system for little, and gets nothing: what it prints, the log has heard. */
function systemImports(wasm: Wasm): WebAssembly.ModuleImports {
  const unsupported = (): number => 52; // ENOSYS
  return {
    fd_write: unsupported,
    fd_read: unsupported,
    fd_seek: unsupported,
    fd_close: unsupported,
    clock_time_get: unsupported,
    proc_exit: () => { throw wasm.error(); },
  };
}

function hostImports(wasm: Wasm, listed: ParameterInfo[]): WebAssembly.ModuleImports {
  return {
    emscripten_notify_memory_growth: () => undefined,
    host_parse_number: (at: number) => Number(wasm.string(at)),
    host_sin: Math.sin, host_cos: Math.cos, host_tan: Math.tan, host_asin: Math.asin,
    host_exp: Math.exp, host_pow: Math.pow,
    host_log: (at: number) => { wasm.hear(wasm.string(at)); },
    host_parameter: (key: number, type: number, min: number, max: number, choicesAt: number,
      fixed: number, changed: number) => {
      const choices: string[] = [];
      for (let at = choicesAt / 4; at && wasm.memory.i32[at]; at++) {
        choices.push(wasm.string(wasm.memory.i32[at]));
      }
      listed.push({
        key: wasm.string(key), type: wasm.string(type) as ParameterInfo['type'],
        min, max, choices, fixed: Boolean(fixed), changed: Boolean(changed),
      });
    },
  };
}

/** @internal `locate` gives the URL of the module with SIMD, or of the one without. */
export async function startRuntime(gl: GL | null, options: LofxOptions,
  locate: (simd: boolean) => URL): Promise<Runtime> {
  if (!gl || !('drawingBufferWidth' in gl)) {
    throw new LofxError('lofx needs a WebGL context, from canvas.getContext("webgl") or "webgl2"');
  }
  const path = checkPath(options.path ?? 'auto');
  const wasm = new Wasm(options.onWarning ?? (message => { console.warn(`lofx: ${message}`); }));
  const bridge = new WebGLBridge(gl, wasm);
  const files = new Files(wasm);
  const listed: ParameterInfo[] = [];
  const simd = options.simd !== false && WebAssembly.validate(new Uint8Array(SIMD_PROBE));
  wasm.start(await instantiate(locate(simd), {
    env: { ...bridge.imports(), ...files.imports(), ...hostImports(wasm, listed) },
    wasi_snapshot_preview1: systemImports(wasm),
  }));
  const renderers = new Renderers(wasm, bridge, options.preserveState ?? true);
  renderers.path = path;
  return { wasm, files, renderers, listed, disposed: false };
}
