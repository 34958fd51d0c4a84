/** A point or a direction: an array, or an object such as three.js's Vector3. A missing z is 0. */
export type Vec3 = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z?: number };

/** A rotation as a quaternion: `[x, y, z, w]`, or an object such as three.js's Quaternion. */
export type Quat =
  | ArrayLike<number>
  | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };

/** `'#rrggbb'`, `'#rrggbbaa'`, or `[r, g, b]` or `[r, g, b, a]` from 0 to 1. */
export type Color = string | ArrayLike<number>;

/** Sixteen numbers, column-major, or an object such as three.js's Matrix4. */
export type Matrix = ArrayLike<number> | { readonly elements: ArrayLike<number> };

/** A parameter's value, written as in an effect file or a scene file. */
export type Value = null | boolean | number | string | readonly Value[] | Values;

/** Parameters by their keys. */
export interface Values {
  readonly [key: string]: Value;
}

/** The way effects are drawn: with shaders, or as plain triangles that the CPU places. */
export type Path = 'auto' | 'shader' | 'fallback';

/** A part of the frame, in the order that they are drawn. */
export type Stage = 'prepare' | 'ground' | 'water' | 'transparent' | 'post';

/** The kinds of effect that `Scene.add` takes. Particles come from `Scene.load`. */
export type Kind =
  | 'hemisphere' | 'lamps' | 'snow_shadows' | 'marks' | 'blob_shadow' | 'planar_shadow' | 'water'
  | 'composite' | 'cue' | 'tilt_shift' | 'fisheye' | 'chromatic_aberration' | 'glow' | 'shockwave'
  | 'heat_haze' | 'lens_splash' | 'vignette' | 'screen_shake' | 'color_grade' | 'flash';

/** An effect in a scene. */
export interface EffectInfo {
  name: string;
  kind: Kind | 'particles';
  enabled: boolean;
  /** The names of its emitters, if it is particles. An emitter with no name has `''`. */
  emitters: string[];
}

/** A row of the library's parameter tables. */
export interface ParameterInfo {
  /** What `Scene.set` and `Scene.get` take, such as `'fire.emitters[0].rate'`. */
  key: string;
  type:
    | 'boolean' | 'integer' | 'choice' | 'number' | 'range' | 'vector' | 'rectangle' | 'color'
    | 'curve' | 'gradient' | 'name' | 'resource';
  /** The least and the most of every number in the value. */
  min: number;
  max: number;
  choices: string[];
  /** It sizes memory, so setting it makes the effect again, without its ripples or marks. */
  fixed: boolean;
  /** It differs from the table's default. */
  changed: boolean;
}

/** What one frame asks of the GPU. */
export interface Cost {
  particles: number;
  drawCalls: number;
  vertices: number;
  /** Pixels drawn, in screens. */
  fill: number;
  /** Pixels copied from the picture, in screens. */
  copied: number;
  /** Quads and commands that did not fit. */
  dropped: number;
}
