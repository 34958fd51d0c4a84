// lofx::gl's renderers for one WebGL context: one for each path in use, made when it first draws.
import type { Path } from './types.js';
import { LofxError, type Wasm } from './wasm.js';
import type { WebGLBridge } from './webgl.js';

const PATHS: readonly Path[] = ['auto', 'shader', 'fallback']; // as lofx_path

/** @internal */
export function checkPath(path: Path): Path {
  if (!PATHS.includes(path)) {
    throw new LofxError(`there is no path "${path}"; it is "auto", "shader" or "fallback"`);
  }
  return path;
}

/** @internal */
export class Renderers {
  path: Path = 'auto';
  private readonly made = new Map<Path, number>();
  private depth = 0;

  // The browser restores a context only if this event's default is prevented.
  private readonly onLost = (event: Event): void => {
    event.preventDefault();
    this.made.forEach(renderer => this.wasm.c.lofx_gl_context_lost(renderer));
    this.destroyAll();
    this.bridge.forgetObjects();
  };

  constructor(private readonly wasm: Wasm, private readonly bridge: WebGLBridge,
    private readonly preservesState: boolean) {
    bridge.gl.canvas.addEventListener('webglcontextlost', this.onLost);
  }

  /** Calls `use` with a renderer and the viewport's size, unless there is nowhere to draw. */
  use(path: Path | undefined, use: (renderer: number, width: number, height: number) => void): void {
    const { gl } = this.bridge;
    const box = gl.getParameter(gl.VIEWPORT) as Int32Array | null;
    if (!box || gl.isContextLost() || box[2] < 1 || box[3] < 1) {
      return;
    }
    this.depth++;
    try {
      const renderer = this.rendererFor(path ?? this.path);
      if (!this.preservesState) {
        const framebuffer = this.bridge.nameOf(gl.getParameter(gl.FRAMEBUFFER_BINDING) as object | null);
        this.wasm.c.js_gl_set_frame(renderer, framebuffer, box[0], box[1], box[2], box[3]);
      }
      use(renderer, box[2], box[3]);
    } catch (error) {
      if (!gl.isContextLost()) {
        throw error;
      }
    } finally {
      if (--this.depth === 0) { // an open reflection still names the page's framebuffer
        this.bridge.releaseBorrowed();
      }
    }
  }

  dispose(): void {
    this.bridge.gl.canvas.removeEventListener('webglcontextlost', this.onLost);
    this.destroyAll();
  }

  private rendererFor(path: Path): number {
    let renderer = this.made.get(path);
    if (!renderer) {
      this.bridge.enableExtensions();
      renderer = this.wasm.require(this.wasm.c.js_gl_create(PATHS.indexOf(checkPath(path))));
      this.made.set(path, renderer);
    }
    return renderer;
  }

  private destroyAll(): void {
    this.made.forEach(renderer => this.wasm.c.lofx_gl_destroy(renderer));
    this.made.clear();
  }
}
