// The game's solid geometry, which particles collide with and decals and shadows fall on.
import type { Scene } from './scene.js';
import type { Quat, Vec3 } from './types.js';
import type { Wasm } from './wasm.js';

/** A level's fixed parts. Each is optional, and the arrays are copied. */
export interface LevelOptions {
  /** Three numbers for each vertex of its triangles. */
  positions?: ArrayLike<number>;
  /** Without these, each three vertices are a triangle. */
  indices?: ArrayLike<number>;
  /** A 2D game's walls: x and y of both ends of each. */
  lines?: ArrayLike<number>;
  /** A 2D game's blocks. `cells` goes row by row from (x, y), and a cell is solid unless it is 0. */
  tiles?: { cells: ArrayLike<number>; columns: number; width: number; height: number; x?: number; y?: number };
}

/** A box with sides of `size`, or a capsule along y. */
export type BodyOptions = { position: Vec3; orientation?: Quat } & ({ size: Vec3 } | { radius: number; height: number });

const NO_TURN = [0, 0, 0, 1];

/** A solid thing that moves through a level. */
export class Body {
  /** @internal */
  constructor(private readonly level: Level, private readonly wasm: Wasm, private readonly id: Int32Array) {}

  /** Travels there during the next update, and pushes particles out of its way. */
  move(position: Vec3, orientation: Quat = NO_TURN): void {
    const level = this.level.pointer;
    if (level) {
      this.wasm.putVec3(0, position);
      this.wasm.putQuat(3, orientation);
      this.wasm.world.js_move_body(level, this.id[0], this.id[1]);
    }
  }

  remove(): void {
    const level = this.level.pointer;
    if (level) {
      this.wasm.world.js_remove_body(level, this.id[0], this.id[1]);
    }
  }
}

/** A scene's level. Once the scene has another, this one's tiles and bodies no longer change anything. */
export class Level {
  /** @internal */
  constructor(private readonly scene: Scene, private readonly wasm: Wasm,
    { positions, indices, lines, tiles }: LevelOptions) {
    const rows = tiles ? Math.floor(tiles.cells.length / tiles.columns) : 0;
    wasm.put(0, tiles?.x ?? 0, tiles?.y ?? 0, tiles?.width ?? 0, tiles?.height ?? 0);
    wasm.check(wasm.withArrays(copy => wasm.world.js_set_level(scene.pointer,
      copy(positions && Float32Array.from(positions)), (positions?.length ?? 0) / 3,
      copy(indices && Uint32Array.from(indices)), indices?.length ?? 0,
      copy(lines && Float32Array.from(lines)), (lines?.length ?? 0) / 2,
      copy(tiles && Uint8Array.from(tiles.cells, cell => (cell ? 1 : 0))), tiles?.columns ?? 0, rows)));
  }

  /** @internal 0 once it has been replaced. */
  get pointer(): number {
    return !this.scene.disposed && this.scene.level === this ? this.wasm.world.lofx_scene_get_level(this.scene.pointer) : 0;
  }

  setTile(column: number, row: number, solid: boolean): void {
    if (this.pointer) {
      this.wasm.world.js_set_tile(this.pointer, column, row, solid);
    }
  }

  /** A level has room for 64. */
  addBody(body: BodyOptions): Body {
    const { wasm } = this;
    const id = new Int32Array(2);
    if (this.pointer) {
      const idAt = wasm.numbersAt + 4 * 16;
      wasm.putVec3(0, body.position);
      wasm.putQuat(3, body.orientation ?? NO_TURN);
      wasm.putVec3(7, 'size' in body ? body.size : [body.radius, body.height]);
      wasm.check(wasm.world.js_add_body(this.pointer, 'size' in body ? 0 : 1, idAt)); // as lofx_body_shape
      id.set(wasm.memory.i32.subarray(idAt / 4, idAt / 4 + 2));
    }
    return new Body(this, wasm, id);
  }
}
