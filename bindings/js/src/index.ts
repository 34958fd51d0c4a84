import { pageUrl } from './files.js';
import { Lofx } from './lofx.js';
import { type LofxOptions, startRuntime } from './runtime.js';
import type { GL } from './webgl.js';

export type { Camera, FlatCamera, Fog, LookAtCamera, MatrixCamera, MirrorCamera, ThreeCamera, ViewOptions }
  from './camera.js';
export type { FetchOptions } from './files.js';
export type { Instance, PlayOptions } from './instance.js';
export type { Body, BodyOptions, Level, LevelOptions } from './level.js';
export type { Lofx, SceneOptions } from './lofx.js';
export type { LofxOptions } from './runtime.js';
export type { DrawOptions, LoadOptions, Mesh, ParticleEvent, Scene, WaterPoint } from './scene.js';
export type * from './types.js';
export { LofxError } from './wasm.js';

function locate(simd: boolean, { world, wasmFolder }: LofxOptions): URL {
  if (wasmFolder !== undefined) {
    const folder = String(wasmFolder).replace(/([^/])$/, '$1/');
    return new URL(`${folder}lofx-${world ? 'world-' : ''}${simd ? 'simd' : 'scalar'}.wasm`, pageUrl());
  }
  // Bundlers look for exactly this form, and copy the files that it names.
  if (world) {
    return simd ? new URL('./lofx-world-simd.wasm', import.meta.url) : new URL('./lofx-world-scalar.wasm', import.meta.url);
  }
  return simd ? new URL('./lofx-simd.wasm', import.meta.url) : new URL('./lofx-scalar.wasm', import.meta.url);
}

/** Loads lofx for a WebGL 1 or WebGL 2 context, which stays the page's own. */
export async function createLofx(gl: GL | null, options: LofxOptions = {}): Promise<Lofx> {
  return new Lofx(await startRuntime(gl, options, simd => locate(simd, options)));
}
