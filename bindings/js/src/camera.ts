// The forms that a camera may take, and how each becomes a lofx_camera.
import type { Color, Matrix, Vec3 } from './types.js';
import { layerBits, LofxError, type Wasm } from './wasm.js';

/** A perspective camera at `eye`. */
export interface LookAtCamera {
  eye: Vec3;
  /** The origin, unless it is given. */
  target?: Vec3;
  /** +y, unless it is given. */
  up?: Vec3;
  /** The vertical field of view, in degrees: 45 unless it is given. */
  fov?: number;
  /** The clipping planes: 0.1 and 1000 unless they are given. */
  near?: number;
  far?: number;
}

/** The matrices that the game draws with. */
export interface MatrixCamera {
  view: Matrix;
  projection: Matrix;
}

/** A three.js camera, as it is after `renderer.render`. */
export interface ThreeCamera {
  matrixWorldInverse: Matrix;
  projectionMatrix: Matrix;
}

/** A 2D game's view, with y down from the top left. */
export interface FlatCamera {
  /** The size of the picture in the game's pixels, whatever the canvas's density. */
  width: number;
  height: number;
  /** From the world to the picture, for scrolling and zooming, such as a PixiJS `worldTransform`. */
  transform?: { a: number; b: number; c: number; d: number; tx: number; ty: number };
}

/** The camera that `Scene.drawReflections` passes on. It lasts for that call. */
export class MirrorCamera implements MatrixCamera {
  /** @internal */
  constructor(readonly view: Float32Array, readonly projection: Float32Array) {}
}

export type Camera = LookAtCamera | MatrixCamera | ThreeCamera | FlatCamera;

/** Fog that is clear at `near` and solid at `far`, or that thickens by `density` in each unit. */
export type Fog = { color: Color; near: number; far: number } | { color: Color; density: number };

/** What a camera sees. */
export interface ViewOptions {
  /** Only effects on one of these layers are drawn. They go from 1 to 32. */
  layers?: readonly number[];
  fog?: Fog;
}

const ZERO = [0, 0, 0];
const IDENTITY = { a: 1, b: 0, c: 0, d: 1, tx: 0, ty: 0 };

function setFlatCamera(wasm: Wasm, camera: FlatCamera, width: number, height: number): void {
  const { a, b, c, d, tx, ty } = camera.transform ?? IDENTITY;
  const x = width / camera.width;
  const y = height / camera.height;
  wasm.put(0, a * x, b * y, 0, 0);
  wasm.put(4, c * x, d * y, 0, 0);
  wasm.put(8, 0, 0, 1, 0);
  wasm.put(12, tx * x, ty * y, 0, 1);
  wasm.c.js_camera_flat(width, height);
}

function setMatrices(wasm: Wasm, view: Matrix, projection: Matrix, width: number, height: number): void {
  wasm.putMatrix(0, view);
  wasm.putMatrix(16, projection);
  wasm.c.js_camera_from_matrices(width, height);
}

function setView(wasm: Wasm, camera: Camera, width: number, height: number): void {
  if (camera instanceof MirrorCamera) {
    wasm.c.js_camera_from_mirror();
  } else if ('projectionMatrix' in camera) {
    setMatrices(wasm, camera.matrixWorldInverse, camera.projectionMatrix, width, height);
  } else if ('projection' in camera) {
    setMatrices(wasm, camera.view, camera.projection, width, height);
  } else if ('eye' in camera) {
    wasm.putVec3(0, camera.eye);
    wasm.putVec3(3, camera.target ?? ZERO);
    wasm.putVec3(6, camera.up ?? ZERO);
    wasm.c.js_camera_look_at(width, height, camera.fov ?? 0, camera.near ?? 0, camera.far ?? 0);
  } else if (camera.width > 0 && camera.height > 0) {
    setFlatCamera(wasm, camera, width, height);
  } else {
    throw new LofxError('a camera is {eye, target}, {view, projection}, {width, height} or one from three.js');
  }
}

/** @internal Sets the camera of the next draw, for a viewport of this size. */
export function setCamera(wasm: Wasm, camera: Camera, { layers, fog }: ViewOptions, width: number,
  height: number): void {
  setView(wasm, camera, width, height);
  if (layers) {
    wasm.c.js_camera_set_layers(layerBits(layers));
  }
  if (fog) {
    wasm.putColor(0, fog.color);
    if ('density' in fog) { // the modes are those of lofx_fog_mode
      wasm.c.js_camera_set_fog(2, 0, 0, fog.density);
    } else {
      wasm.c.js_camera_set_fog(1, fog.near, fog.far, 0);
    }
  }
}
