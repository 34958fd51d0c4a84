import { type FetchOptions, Load } from './files.js';
import { checkPath } from './renderers.js';
import type { Runtime } from './runtime.js';
import { Scene } from './scene.js';
import type { Path, Values } from './types.js';
import { LofxError } from './wasm.js';

/** What no scene file holds. */
export interface SceneOptions {
  /** The same seed and calls give the same particles, in every browser and in C. */
  seed?: number;
  /** The most that may be alive, however many its effects could use. */
  maxParticles?: number;
  /** Effects do not sleep or thin out when they are unseen or far away, as lockstep networking needs. */
  ignoresCameras?: boolean;
}

/** lofx on one WebGL context. `createLofx` makes it. */
export class Lofx {
  /** @internal */
  constructor(private readonly shared: Runtime) {}

  private get runtime(): Runtime {
    if (this.shared.disposed) {
      throw new LofxError('this Lofx has been disposed of');
    }
    return this.shared;
  }

  /** Whether it runs the module with WebAssembly SIMD. Both modules give the same bits. */
  get simd(): boolean {
    return this.runtime.wasm.c.js_has_simd() !== 0;
  }

  /** The path that its scenes are drawn on. It may change at any time. */
  get path(): Path {
    return this.runtime.renderers.path;
  }

  set path(path: Path) {
    this.runtime.renderers.path = checkPath(path);
  }

  /** From 0, the cheapest, to 1, the default. It scales particle counts, grids and blurs in every scene. */
  get quality(): number {
    const { wasm } = this.runtime;
    return wasm.c.lofx_context_get_quality(wasm.context);
  }

  set quality(quality: number) {
    const { wasm } = this.runtime;
    wasm.c.lofx_context_set_quality(wasm.context, quality);
  }

  /** An empty scene. `environment` is written as in a scene file, such as `{ floor: { solid: true } }`. */
  createScene(options: SceneOptions & { environment?: Values } = {}): Scene {
    const load = new Load({ lofx_scene: 1, environment: options.environment, effects: [] });
    return this.runtime.files.readNow(load, path => this.readScene(path, options));
  }

  /** Loads a scene file from a URL, or from its contents, with all the effects and textures that it names. */
  async loadScene(source: string | URL | object, options: SceneOptions & FetchOptions = {}): Promise<Scene> {
    return this.runtime.files.read(new Load(source, options), path => this.readScene(path, options));
  }

  private readScene(path: string, { seed = 0, maxParticles = 0, ignoresCameras = false }: SceneOptions): Scene {
    const { wasm } = this.runtime;
    return new Scene(this.runtime, wasm.require(wasm.c.js_scene_load(wasm.text(path), seed, maxParticles, ignoresCameras)));
  }

  /** Deletes its WebGL objects and ends its scenes. The garbage collector then frees its memory. */
  dispose(): void {
    if (!this.shared.disposed) {
      this.shared.renderers.dispose();
      this.shared.disposed = true;
    }
  }
}
