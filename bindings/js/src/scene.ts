import { type Camera, MirrorCamera, setCamera, type ViewOptions } from './camera.js';
import { type FetchOptions, Load } from './files.js';
import { Instance, play, type PlayOptions } from './instance.js';
import { Level, type LevelOptions } from './level.js';
import type { Runtime } from './runtime.js';
import type { Cost, EffectInfo, Kind, Matrix, ParameterInfo, Path, Stage, Value, Values, Vec3 } from './types.js';
import { elementsOf, layerBits, LofxError, type Wasm } from './wasm.js';

/** What `Scene.load` takes. */
export interface LoadOptions extends FetchOptions {
  /** How many of it play at once, which sizes the scene's memory. */
  instances?: number;
  /** Changes to the file, such as `{ rate: 50, 'flames.color': '#80c0ff' }`. */
  set?: Values;
}

/** What `Scene.draw` takes. */
export interface DrawOptions extends ViewOptions {
  /** The stages to draw now. By default it draws all five. */
  stages?: readonly Stage[];
  /** For this draw only, in place of `Lofx.path`. */
  path?: Path;
}

/** A particle's birth, hit, death or arrival at its target, if its effect file asks for an `event`. */
export interface ParticleEvent {
  type: 'birth' | 'hit' | 'death' | 'arrival';
  instance: Instance;
  /** The emitter's place in its effect. */
  emitter: number;
  position: [number, number, number];
  velocity: [number, number, number];
  /** Of the surface that it hit. */
  normal: [number, number, number];
}

/** One of the game's meshes, for a `hemisphere` to light or a `planar_shadow` to flatten. */
export interface Mesh {
  positions: ArrayLike<number>;
  /** A `hemisphere` needs these. */
  normals?: ArrayLike<number>;
  uvs?: ArrayLike<number>;
  indices?: ArrayLike<number>;
}

/** The surface of water at one place. */
export interface WaterPoint {
  height: number;
  normal: [number, number, number];
}

const STAGES: readonly Stage[] = ['prepare', 'ground', 'water', 'transparent', 'post']; // as lofx_stage
const EVENTS = ['birth', 'hit', 'death', 'arrival'] as const; // as lofx_event_type
const ORIGIN = [0, 0, 0];
const NO_OPTIONS = {};

function stageBits(stages: readonly Stage[]): number {
  let bits = 0;
  for (const stage of stages) {
    if (!STAGES.includes(stage)) {
      throw new LofxError(`there is no stage "${stage}"; they are ${STAGES.join(', ')}`);
    }
    bits |= 1 << STAGES.indexOf(stage);
  }
  return bits;
}

/** JSON.stringify() would write null for a number that is not finite, and an object for a typed array. */
function toText(key: string, value: Value): string {
  return JSON.stringify(value, (_, part: unknown) => {
    if (part === undefined || (typeof part === 'number' && !Number.isFinite(part))) {
      throw new LofxError(`${key}: it cannot be ${String(part)}`);
    }
    return ArrayBuffer.isView(part) ? Array.from(part as Float32Array) : part;
  });
}

/** A set of named effects, with one update and one draw. A call that throws changes nothing. */
export class Scene {
  /** @internal */
  protected readonly runtime: Runtime;
  private readonly wasm: Wasm;
  private currentLevel: Level | null = null;

  /** @internal */
  constructor(runtime: Runtime, private address: number) {
    this.runtime = runtime;
    this.wasm = runtime.wasm;
  }

  /** @internal */
  get pointer(): number {
    if (this.disposed) {
      throw new LofxError('the scene has been disposed of');
    }
    return this.address;
  }

  get disposed(): boolean {
    return this.address === 0 || this.runtime.disposed;
  }

  /** Frees its memory, which the garbage collector cannot do while its Lofx is in use. */
  dispose(): void {
    if (!this.disposed) {
      this.destroy();
      this.address = 0;
    }
  }

  /** @internal */
  protected destroy(): void {
    this.wasm.c.lofx_scene_destroy(this.address);
  }

  // Its effects

  /** Adds a particle effect from a URL, or from an effect file's contents, with its textures and sub-effects. */
  async load(name: string, source: string | URL | object, options: LoadOptions = {}): Promise<void> {
    const { wasm } = this;
    await this.runtime.files.read(new Load(source, options), path => {
      wasm.check(wasm.c.js_scene_add_particles(this.pointer, wasm.text(name), wasm.text(path, 1),
        options.instances ?? -1));
    });
    this.setOrRemove(name, options.set ?? {});
  }

  /** Adds a world effect or a post-effect. Its name is that of its kind, unless `parameters` has a `name`. */
  add(kind: Kind, parameters: Values & { name?: string } = {}): void {
    const { wasm } = this;
    const { name = kind, ...rest } = parameters;
    wasm.check(wasm.c.js_scene_add(this.pointer, wasm.text(name), wasm.text(kind, 1)));
    this.setOrRemove(name, rest);
  }

  private setOrRemove(name: string, parameters: Values): void {
    try {
      for (const [key, value] of Object.entries(parameters)) {
        this.set(`${name}.${key}`, value);
      }
    } catch (error) {
      this.remove(name);
      throw error;
    }
  }

  remove(name: string): void {
    this.wasm.check(this.wasm.c.lofx_scene_remove(this.pointer, this.wasm.text(name)));
  }

  has(name: string): boolean {
    return this.wasm.c.lofx_scene_has(this.pointer, this.wasm.text(name)) !== 0;
  }

  /** A disabled effect is not updated, drawn or played. It keeps its state. */
  enable(name: string, enabled = true): void {
    this.wasm.check(this.wasm.c.lofx_scene_enable(this.pointer, this.wasm.text(name), enabled));
  }

  /** Moves an effect to that place in the order of drawing. */
  reorder(name: string, index: number): void {
    this.wasm.check(this.wasm.c.lofx_scene_reorder(this.pointer, this.wasm.text(name), index));
  }

  /** Puts an effect on these layers, from 1 to 32. It starts on all. */
  setLayers(name: string, layers: readonly number[]): void {
    this.wasm.check(this.wasm.c.lofx_scene_set_layers(this.pointer, this.wasm.text(name), layerBits(layers)));
  }

  /** Its effects, in order. */
  get effects(): EffectInfo[] {
    const { wasm, pointer } = this;
    return Array.from({ length: wasm.c.js_effect_count(pointer) }, (_, index) => {
      const emitters: string[] = [];
      for (let at; (at = wasm.c.js_emitter_name(pointer, index, emitters.length));) {
        emitters.push(wasm.string(at));
      }
      return {
        name: wasm.string(wasm.c.js_effect_name(pointer, index)),
        kind: wasm.string(wasm.c.js_effect_kind(pointer, index)) as EffectInfo['kind'],
        enabled: wasm.c.js_effect_is_enabled(pointer, index) !== 0,
        emitters,
      };
    });
  }

  private indexOf(name: string): number {
    const index = this.effects.findIndex(effect => effect.name === name);
    if (index < 0) {
      throw new LofxError(`the scene has no effect called "${name}"`);
    }
    return index;
  }

  // Parameters

  /** Sets `'EFFECT.PARAMETER'`, `'EFFECT.EMITTER.PARAMETER'` or, for the environment, `'scene.PARAMETER'`. */
  set(key: string, value: Value): void {
    const { wasm } = this;
    wasm.check(wasm.c.lofx_scene_remake(this.pointer, wasm.text(key), wasm.text(toText(key, value), 1)));
  }

  get(key: string): Value {
    const { wasm } = this;
    return JSON.parse(wasm.written((at, size) => wasm.c.lofx_scene_get(this.pointer, wasm.text(key), at, size))) as Value;
  }

  /** Sets a texture or a sub-effect from a URL. */
  async setFile(key: string, url: string | URL, options?: FetchOptions): Promise<void> {
    await this.runtime.files.read(new Load(url, options), path => { this.set(key, path); });
  }

  /** A quicker `set`, for every frame. For a curve or a gradient it sets the value that the keys multiply. */
  setNumbers(key: string, ...numbers: number[]): void {
    const { wasm } = this;
    wasm.put(0, numbers[0], numbers[1], numbers[2], numbers[3]);
    wasm.check(wasm.c.lofx_scene_set_floats(this.pointer, wasm.text(key), wasm.numbersAt, numbers.length));
  }

  getNumbers(key: string): number[] {
    const { wasm } = this;
    return [...wasm.numbers(0, wasm.require(wasm.c.lofx_scene_get_floats(this.pointer, wasm.text(key), wasm.numbersAt)))];
  }

  /** Describes each parameter of an effect and its emitters, or with `'scene'` of the environment. */
  parameters(name: string): ParameterInfo[] {
    this.wasm.c.js_list_parameters(this.pointer, name === 'scene' ? -1 : this.indexOf(name));
    return this.runtime.listed.splice(0);
  }

  // Playing

  /** Starts particles or a composite, leaves a decal, makes a ripple, or sets off a shockwave. */
  play(name: string, position: Vec3 = ORIGIN, options: PlayOptions = NO_OPTIONS): Instance {
    return play(this, this.wasm, name, position, options);
  }

  /** Plays it at `from`, aimed at `to`, which is the target of its tracers and beams. */
  fire(name: string, from: Vec3, to: Vec3, options: PlayOptions = NO_OPTIONS): Instance {
    const { wasm } = this;
    wasm.putVec3(0, from);
    wasm.putVec3(3, to);
    const direction = wasm.vec3(3).map((end, axis) => end - wasm.number(axis));
    return this.play(name, from, { direction, target: to, ...options });
  }

  // Each frame

  /** Advances every effect by `dt` seconds, or by one second at most. */
  update(dt: number): void {
    this.wasm.c.lofx_scene_update(this.pointer, dt);
  }

  /** Takes the events of the latest update. */
  *events(): IterableIterator<ParticleEvent> {
    const { wasm } = this;
    for (let type; (type = wasm.c.js_poll(this.pointer)) >= 0;) {
      yield {
        type: EVENTS[type], instance: new Instance(this, wasm), emitter: wasm.number(9),
        position: wasm.vec3(0), velocity: wasm.vec3(3), normal: wasm.vec3(6),
      };
    }
  }

  /** Draws over what the bound framebuffer holds, within the viewport. While the context is lost it does nothing. */
  draw(camera: Camera, options: DrawOptions = NO_OPTIONS): void {
    const { wasm } = this;
    this.withCamera(camera, options, renderer => {
      wasm.check(wasm.c.js_draw(renderer, this.pointer, stageBits(options.stages ?? STAGES)));
    });
  }

  /**
   * For water that has a `mirror`. Call it before drawing the frame. It binds a framebuffer for each
   * reflection and calls `drawWorld`, which clears and draws the game through the camera that it is given.
   */
  drawReflections(camera: Camera, drawWorld: (mirror: MirrorCamera) => void, options: DrawOptions = NO_OPTIONS): void {
    const { wasm } = this;
    this.runtime.renderers.use(options.path, (renderer, width, height) => {
      setCamera(wasm, camera, options, width, height);
      while (wasm.c.js_next_reflection(renderer, this.pointer)) {
        try {
          drawWorld(new MirrorCamera(wasm.numbers(0, 16), wasm.numbers(16, 16)));
        } catch (error) {
          wasm.c.lofx_gl_end_reflection(renderer);
          throw error;
        }
        setCamera(wasm, camera, options, width, height);
      }
    });
  }

  /** Compiles its shaders and uploads its textures now, so that the first explosion does not stutter. */
  preload(camera: Camera, options: DrawOptions = NO_OPTIONS): void {
    this.withCamera(camera, options, renderer => { this.wasm.check(this.wasm.c.js_preload(renderer, this.pointer)); });
  }

  /** What drawing it now would cost, or null while the context is lost. It takes longer than drawing does. */
  measure(camera: Camera, options: DrawOptions = NO_OPTIONS): Cost | null {
    let cost: Cost | null = null;
    this.withCamera(camera, options, renderer => {
      this.wasm.check(this.wasm.c.js_measure(renderer, this.pointer));
      cost = this.latestCost();
    });
    return cost;
  }

  /** @internal What host_put_cost() wrote. */
  protected latestCost(): Cost {
    const [drawCalls, vertices, fill, copied, dropped] = this.wasm.numbers(0, 5);
    return { particles: this.particleCount, drawCalls, vertices, fill, copied, dropped };
  }

  private withCamera(camera: Camera, options: DrawOptions, use: (renderer: number) => void): void {
    if (this.pointer) {
      this.runtime.renderers.use(options.path, (renderer, width, height) => {
        setCamera(this.wasm, camera, options, width, height);
        use(renderer);
      });
    }
  }

  /** How many particles are alive. */
  get particleCount(): number {
    return this.wasm.c.js_particle_count(this.pointer);
  }

  /** Adds `offset` to every position, for a game that moves its origin. */
  shift(offset: Vec3): void {
    this.wasm.putVec3(0, offset);
    this.wasm.c.js_shift(this.pointer);
  }

  // The game's world

  get level(): Level | null {
    return this.currentLevel;
  }

  /** Gives it the game's solid geometry, in place of any that it had. */
  setLevel(options: LevelOptions = {}): Level {
    return (this.currentLevel = new Level(this, this.wasm, options));
  }

  removeLevel(): void {
    this.wasm.check(this.wasm.world.js_remove_level(this.pointer));
    this.currentLevel = null;
  }

  /** Gives a mesh to a `hemisphere` or a `planar_shadow`. A later one, for animation, may be no larger. */
  setMesh(name: string, { positions, normals, uvs, indices }: Mesh): void {
    const { wasm } = this;
    const count = Math.floor(positions.length / 3);
    if ((normals && normals.length < 3 * count) || (uvs && uvs.length < 2 * count)) {
      throw new LofxError(`${name}: the mesh has fewer normals or uvs than positions`);
    }
    const shortIndices = indices && Uint16Array.from(indices, index => {
      if (!(index >= 0 && index < count)) {
        throw new LofxError(`${name}: the mesh has no vertex ${String(index)}`);
      }
      return index;
    });
    wasm.check(wasm.withArrays(copy => wasm.world.js_set_mesh(this.pointer, wasm.text(name),
      copy(Float32Array.from(positions)), copy(normals && Float32Array.from(normals)),
      copy(uvs && Float32Array.from(uvs)), count, copy(shortIndices), indices?.length ?? 0)));
  }

  /** Draws that mesh, or its shadow, once for each model matrix. */
  placeMesh(name: string, ...models: Matrix[]): void {
    const { wasm } = this;
    const all = new Float32Array(16 * models.length);
    models.forEach((model, i) => { all.set(elementsOf(model), 16 * i); });
    wasm.check(wasm.withArrays(copy => wasm.world.js_place_mesh(this.pointer, wasm.text(name), copy(all), models.length)));
  }

  /** The surface of the water called `name`, above or below a position; or null if that is dry. */
  waterAt(name: string, position: Vec3): WaterPoint | null {
    const { wasm } = this;
    wasm.putVec3(0, position);
    return wasm.world.js_water_at(this.water(name)) ? { height: wasm.number(3), normal: wasm.vec3(0) } : null;
  }

  /** Leaves the wake of a body that reaches `draft` below the surface. Call it each frame. */
  swim(name: string, from: Vec3, to: Vec3, radius: number, draft: number): void {
    this.wasm.putVec3(0, from);
    this.wasm.putVec3(3, to);
    this.wasm.world.js_water_swim(this.water(name), radius, draft);
  }

  private water(name: string): number {
    return this.wasm.require(this.wasm.world.js_water(this.pointer, this.wasm.text(name)));
  }

  // Files and snapshots

  /** Reads a scene file into it while it runs. If the file is broken, the scene stays as it was. */
  async reload(source: string | URL | object, options?: FetchOptions): Promise<void> {
    const { wasm } = this;
    await this.runtime.files.read(new Load(source, options), path => {
      wasm.check(wasm.c.lofx_scene_reload(this.pointer, wasm.text(path)));
    });
  }

  /** The text of a scene file for the scene as it is now. It names other files as seen from `url`. */
  toSceneFile(url: string | URL = 'scene.json'): string {
    const { wasm } = this;
    return wasm.written((at, size) => wasm.c.lofx_scene_to_text(this.pointer, wasm.text(new Load(url).path), at, size));
  }

  /** The same for one particle effect, as an effect file. */
  toEffectFile(name: string, url: string | URL = 'effect.json'): string {
    const { wasm } = this;
    const index = this.indexOf(name);
    return wasm.written((at, size) =>
      wasm.c.js_effect_to_text(this.pointer, index, wasm.text(new Load(url).path), at, size));
  }

  /** Its state and parameters, for rollback and replays. It is only for this scene, and is not a save file. */
  snapshot(): Uint8Array {
    const { wasm } = this;
    const size = wasm.c.lofx_scene_save_state(this.pointer, 0, 0);
    const at = wasm.allocate(size);
    wasm.c.lofx_scene_save_state(this.pointer, at, size);
    const bytes = wasm.memory.u8.slice(at, at + size);
    wasm.c.free(at);
    return bytes;
  }

  /** Goes back to a snapshot, so that the same calls give the same particles. */
  restore(snapshot: Uint8Array): void {
    const { wasm } = this;
    wasm.check(wasm.withArrays(copy => wasm.c.lofx_scene_restore_state(this.pointer, copy(snapshot), snapshot.length)));
  }
}
