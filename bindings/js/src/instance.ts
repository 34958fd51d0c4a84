// Playing an effect, and steering it afterwards.
import type { Scene } from './scene.js';
import type { Color, Quat, Vec3 } from './types.js';
import { layerBits, LofxError, type Wasm } from './wasm.js';

/** How to play an effect. */
export interface PlayOptions {
  /** Where its own y axis points: a surface's normal, or the way that a gun faces. */
  direction?: Vec3;
  /** Its rotation, in place of `direction`. */
  orientation?: Quat;
  /** Where its tracers and beams end. */
  target?: Vec3;
  /** Multiplies every length and speed. */
  scale?: number;
  /** Multiplies its colours. */
  tint?: Color;
  /** Changes its hue to this colour's, and keeps whites and hot cores. */
  recolor?: Color;
  /** Multiplies how many particles it spawns. */
  rate?: number;
  /** Seconds to wait before it starts. */
  delay?: number;
  /** The seconds that pass for it in each of the scene's. */
  timeScale?: number;
  /** The same seed gives the same particles. By default it takes the scene's next. */
  seed?: number;
  /** The layers that it shows on, from 1 to 32. */
  layers?: readonly number[];
  /** The named values that its effect file declares. */
  values?: Readonly<Record<string, number>>;
}

// As lofx_control_type.
const enum Control { Ask, Move, Turn, Stop, Tint, TimeScale, Value, Recolor, Scale, Rate, Target }

const NO_TURN = [0, 0, 0, 1];
const WHITE = [1, 1, 1, 1];
const CLEAR = [0, 0, 0, 0];

/** An effect that is playing. It frees itself when it ends, and from then on its methods do nothing. */
export class Instance {
  private readonly index: number;
  private readonly generation: number;

  /** @internal It is the one that the module last played, or last gave an event of. */
  constructor(private readonly scene: Scene, private readonly wasm: Wasm) {
    this.index = wasm.c.js_latest_index();
    this.generation = wasm.c.js_latest_generation();
  }

  /** False once it has ended, and for what leaves nothing to steer, such as a ripple. */
  get playing(): boolean {
    return this.setNumber(Control.Ask, 0);
  }

  /** Whether `other`, such as an event's, stands for the same play. */
  equals(other: Instance): boolean {
    return this.scene === other.scene && this.index === other.index && this.generation === other.generation;
  }

  /** Travels there during the next update, and spawns particles along the way. */
  move(position: Vec3): void {
    this.wasm.putVec3(0, position);
    this.control(Control.Move);
  }

  /** Jumps there, and leaves no particles in between. */
  teleport(position: Vec3): void {
    if (this.playing) {
      this.wasm.putVec3(0, position);
      this.wasm.c.js_teleport(this.scene.pointer, this.index, this.generation);
    }
  }

  turn(orientation: Quat): void {
    this.wasm.putQuat(0, orientation);
    this.control(Control.Turn);
  }

  /** Moves the end of its beams and tracers. */
  setTarget(position: Vec3): void {
    this.wasm.putVec3(0, position);
    this.control(Control.Target);
  }

  /** Stops spawning. The particles that are alive carry on. */
  stop(): void {
    this.setNumber(Control.Stop, 0);
  }

  setTint(color: Color): void {
    this.wasm.putColor(0, color);
    this.control(Control.Tint);
  }

  setRecolor(color: Color): void {
    this.wasm.putColor(0, color);
    this.control(Control.Recolor);
  }

  setScale(scale: number): void {
    this.setNumber(Control.Scale, scale);
  }

  setRate(rate: number): void {
    this.setNumber(Control.Rate, rate);
  }

  /** 0 pauses it. */
  setTimeScale(timeScale: number): void {
    this.setNumber(Control.TimeScale, timeScale);
  }

  /** Sets one of the named values that its effect file declares. */
  setValue(name: string, value: number): void {
    this.setNumber(Control.Value, value, this.wasm.text(name));
  }

  private setNumber(type: Control, value: number, name = 0): boolean {
    this.wasm.put(0, 0, 0, 0, 0);
    return this.control(type, value, name);
  }

  private control(type: Control, value = 0, name = 0): boolean {
    return !this.scene.disposed &&
      this.wasm.c.js_control(this.scene.pointer, this.index, this.generation, type, value, name) !== 0;
  }
}

/** @internal */
export function play(scene: Scene, wasm: Wasm, name: string, position: Vec3, how: PlayOptions): Instance {
  const { c } = wasm;
  wasm.putVec3(0, position);
  wasm.putQuat(3, how.orientation ?? NO_TURN);
  wasm.putColor(7, how.tint ?? WHITE);
  wasm.putColor(11, how.recolor ?? CLEAR);
  c.js_play_begin(how.scale ?? 1, how.rate ?? 1, how.delay ?? 0, how.timeScale ?? 1, how.seed ?? 0,
    how.layers ? layerBits(how.layers) : 1);
  if (how.direction) {
    wasm.putVec3(0, how.direction);
    c.js_play_aim(scene.pointer, ...wasm.vec3(0));
  }
  if (how.target) {
    wasm.putVec3(0, how.target);
    c.js_play_target(...wasm.vec3(0));
  }
  if (how.values) {
    Object.entries(how.values).forEach(([key, value], i) => {
      if (!c.js_play_value(wasm.text(key, 1 + i), value)) {
        throw new LofxError(`${name}: no effect has more than ${String(i)} values`);
      }
    });
  }
  wasm.check(c.js_play(scene.pointer, wasm.text(name)));
  const instance = new Instance(scene, wasm);
  if (how.timeScale === 0) { // which the library takes to mean 1 here
    instance.setTimeScale(0);
  }
  return instance;
}
