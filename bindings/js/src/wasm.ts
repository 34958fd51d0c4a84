// One instance of the WebAssembly module: its memory, and how arguments and errors cross over.
import type { Color, Matrix, Quat, Vec3 } from './types.js';

/** What lofx throws when it refuses a file, a name or a value. The message says which, and why. */
export class LofxError extends Error {
  override name = 'LofxError';
}

/** @internal The functions of wasm/*.c, and those of the library that CMakeLists.txt lists. */
export type Functions<Name extends string> = Record<Name, (...args: (number | boolean)[]) => number>;

type Exports = Functions<
  | '_initialize' | 'malloc' | 'free' | 'js_start' | 'js_numbers' | 'js_has_simd' | 'lofx_last_error'
  | 'lofx_context_set_quality' | 'lofx_context_get_quality'
  | 'js_gl_create' | 'js_gl_set_frame' | 'lofx_gl_destroy' | 'lofx_gl_context_lost'
  | 'js_camera_from_matrices' | 'js_camera_look_at' | 'js_camera_flat' | 'js_camera_from_mirror'
  | 'js_camera_set_fog' | 'js_camera_set_layers' | 'js_next_reflection' | 'lofx_gl_end_reflection'
  | 'js_draw' | 'js_preload' | 'js_measure'
  | 'js_scene_load' | 'lofx_scene_destroy' | 'lofx_scene_reload' | 'lofx_scene_to_text'
  | 'js_scene_add' | 'js_scene_add_particles' | 'lofx_scene_remove' | 'lofx_scene_reorder'
  | 'lofx_scene_enable' | 'lofx_scene_set_layers' | 'lofx_scene_has'
  | 'js_effect_count' | 'js_effect_name' | 'js_effect_kind' | 'js_effect_is_enabled'
  | 'js_emitter_name' | 'js_effect_to_text' | 'js_list_parameters'
  | 'lofx_scene_remake' | 'lofx_scene_get' | 'lofx_scene_set_floats' | 'lofx_scene_get_floats'
  | 'js_play_begin' | 'js_play_aim' | 'js_play_target' | 'js_play_value' | 'js_play'
  | 'js_latest_index' | 'js_latest_generation' | 'js_control' | 'js_teleport' | 'js_poll'
  | 'lofx_scene_update' | 'js_particle_count' | 'js_shift'
  | 'lofx_scene_save_state' | 'lofx_scene_restore_state'
> & { memory: WebAssembly.Memory };

type WorldExports = Functions<
  | 'js_set_level' | 'js_remove_level' | 'lofx_scene_get_level' | 'js_set_tile'
  | 'js_add_body' | 'js_move_body' | 'js_remove_body' | 'js_set_mesh' | 'js_place_mesh'
  | 'js_water' | 'js_water_at' | 'js_water_swim'
>;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

function channels(color: Color): ArrayLike<number> {
  if (typeof color !== 'string') {
    return color;
  }
  if (!/^#([\da-f]{2}){3,4}$/i.test(color)) {
    throw new LofxError(`"${color}" is not a colour; write "#rrggbb" or "#rrggbbaa"`);
  }
  return [1, 3, 5, 7].map(at => parseInt(color.slice(at, at + 2) || 'ff', 16) / 255);
}

/** @internal */
export class Wasm {
  c!: Exports;
  context = 0;
  /** Where `host.numbers` is. */
  numbersAt = 0;
  private views = { u8: new Uint8Array(), i32: new Int32Array(), f32: new Float32Array() };
  private readonly slots: { at: number; size: number; text?: string }[] = [];
  private heard: string[] = [];

  constructor(private readonly onWarning: (message: string) => void) {}

  start(instance: WebAssembly.Instance): void {
    this.c = instance.exports as unknown as Exports;
    this.c._initialize();
    this.context = this.c.js_start();
    this.numbersAt = this.c.js_numbers();
  }

  /** The functions that only the larger module has. */
  get world(): WorldExports {
    if (!('js_set_level' in this.c)) {
      throw new LofxError('levels and world effects need createLofx(gl, { world: true })');
    }
    return this.c as unknown as WorldExports;
  }

  /** Growing the memory empties every view of it, so none may be kept across a call. */
  get memory(): Wasm['views'] {
    if (this.views.u8.length === 0) {
      const { buffer } = this.c.memory;
      this.views = { u8: new Uint8Array(buffer), i32: new Int32Array(buffer), f32: new Float32Array(buffer) };
    }
    return this.views;
  }

  /** The log hears errors too. Those are thrown before this passes on what is left. */
  hear(message: string): void {
    if (message && this.heard.push(message) === 1) {
      void Promise.resolve().then(() => {
        this.heard.splice(0).forEach(each => { this.onWarning(each); });
      });
    }
  }

  /** The latest failure. */
  error(): LofxError {
    const message = this.string(this.c.lofx_last_error(this.context));
    this.heard = this.heard.filter(each => each !== message);
    return new LofxError(message);
  }

  /** Throws unless a lofx_result is LOFX_OK. */
  check(result: number): void {
    if (result !== 0) {
      throw this.error();
    }
  }

  /** Throws if a pointer or a length is 0. */
  require(value: number): number {
    this.check(value ? 0 : 1);
    return value;
  }

  allocate(size: number): number {
    const at = size < 2 ** 31 ? this.c.malloc(size) : 0;
    if (!at) {
      throw new LofxError('out of memory');
    }
    return at;
  }

  /** Lends `use` a function that copies arrays into the module, for as long as it runs. */
  withArrays<T>(use: (copy: (array?: ArrayBufferView) => number) => T): T {
    const copies: number[] = [];
    try {
      return use(array => {
        if (!array) {
          return 0;
        }
        const at = this.allocate(array.byteLength);
        copies.push(at);
        this.memory.u8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
        return at;
      });
    } finally {
      copies.forEach(at => this.c.free(at));
    }
  }

  /** A C string that lasts until its slot is used again. Each argument of a call needs its own slot. */
  text(text: string, slotNumber = 0): number {
    const slot = (this.slots[slotNumber] ??= { at: 0, size: 0 });
    if (slot.text !== text) {
      const bytes = encoder.encode(`${text}\0`);
      if (bytes.length > slot.size) {
        const larger = this.allocate(2 * bytes.length);
        this.c.free(slot.at);
        slot.at = larger;
        slot.size = 2 * bytes.length;
      }
      this.memory.u8.set(bytes, slot.at);
      slot.text = text;
    }
    return slot.at;
  }

  string(at: number): string {
    const { u8 } = this.memory;
    return at ? decoder.decode(u8.subarray(at, u8.indexOf(0, at))) : '';
  }

  /** The text that a function such as lofx_scene_get() writes. */
  written(write: (at: number, size: number) => number): string {
    const size = 1 << 20; // LOFX_MAX_EFFECT_BYTES
    const at = this.allocate(size);
    try {
      this.require(write(at, size));
      return this.string(at);
    } finally {
      this.c.free(at);
    }
  }

  // The rest read and write `host.numbers`, from the place `at`.

  number(at: number): number {
    return this.memory.f32[this.numbersAt / 4 + at];
  }

  numbers(at: number, count: number): Float32Array {
    const first = this.numbersAt / 4 + at;
    return this.memory.f32.slice(first, first + count);
  }

  vec3(at: number): [number, number, number] {
    return [this.number(at), this.number(at + 1), this.number(at + 2)];
  }

  put(at: number, x: number, y: number, z: number, w: number): void {
    const { f32 } = this.memory;
    const first = this.numbersAt / 4 + at;
    f32[first] = x;
    f32[first + 1] = y;
    f32[first + 2] = z;
    f32[first + 3] = w;
  }

  /** It also zeroes the number after the three. */
  putVec3(at: number, v: Vec3): void {
    if ('x' in v) {
      this.put(at, v.x, v.y, v.z ?? 0, 0);
    } else {
      this.put(at, v[0], v[1], v.length > 2 ? v[2] : 0, 0);
    }
  }

  putQuat(at: number, q: Quat): void {
    if ('x' in q) {
      this.put(at, q.x, q.y, q.z, q.w);
    } else {
      this.put(at, q[0], q[1], q[2], q[3]);
    }
  }

  putColor(at: number, color: Color): void {
    const c = channels(color);
    this.put(at, c[0], c[1], c[2], c.length > 3 ? c[3] : 1);
  }

  putMatrix(at: number, matrix: Matrix): void {
    this.memory.f32.set(elementsOf(matrix), this.numbersAt / 4 + at);
  }
}

/** @internal */
export function elementsOf(matrix: Matrix): ArrayLike<number> {
  const elements = 'elements' in matrix ? matrix.elements : matrix;
  if (elements.length !== 16) {
    throw new LofxError(`a matrix has 16 numbers, not ${String(elements.length)}`);
  }
  return elements;
}

/** @internal Layers are numbered from 1, as in a scene file. */
export function layerBits(layers: readonly number[]): number {
  let bits = 0;
  for (const layer of layers) {
    if (!Number.isInteger(layer) || layer < 1 || layer > 32) {
      throw new LofxError(`there is no layer ${String(layer)}; layers go from 1 to 32`);
    }
    bits |= 1 << (layer - 1);
  }
  return bits;
}
