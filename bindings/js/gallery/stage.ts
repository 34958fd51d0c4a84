// A package's Scene that stage.c plays, among the scenery and actors of a demonstration.
import { type FetchOptions, Load } from '../src/files.js';
import type { Runtime } from '../src/runtime.js';
import { Scene } from '../src/scene.js';
import type { Cost, Path } from '../src/types.js';
import type { Functions } from '../src/wasm.js';

type StageFunctions = Functions<'stage_open' | 'stage_close' | 'stage_scene' | 'stage_is_lone' | 'stage_actor'
  | 'stage_run_to_best_time' | 'stage_advance' | 'stage_orbit' | 'stage_draw'>;

/** A file to show. */
export interface Source extends FetchOptions {
  url: string;
  fileName: string;
  /** The demonstration that gives it scenery. Without one it plays on a plain backdrop. */
  scenery?: string;
}

function functionsOf(runtime: Runtime): StageFunctions {
  return runtime.wasm.c as unknown as StageFunctions;
}

export class Stage extends Scene {
  /** It shows an effect file, as the scene's first effect, and not a scene file. */
  readonly isLone: boolean;
  /** The effect that the demonstration added, which is no part of the file. */
  readonly actor: string;
  private readonly c: StageFunctions;

  private constructor(runtime: Runtime, private readonly stage: number, readonly source: Source) {
    super(runtime, functionsOf(runtime).stage_scene(stage));
    this.c = functionsOf(runtime);
    this.isLone = this.c.stage_is_lone(stage) !== 0;
    this.actor = runtime.wasm.string(this.c.stage_actor(stage));
  }

  static async open(runtime: Runtime, source: Source): Promise<Stage> {
    const { wasm } = runtime;
    const stage = await runtime.files.read(new Load(source.url, source), path =>
      wasm.require(functionsOf(runtime).stage_open(wasm.text(path), wasm.text(source.scenery ?? '', 1))));
    return new Stage(runtime, stage, source);
  }

  protected override destroy(): void {
    this.c.stage_close(this.stage);
  }

  override update(dt: number): void {
    this.c.stage_advance(this.stage, dt);
  }

  runToBestTime(): void {
    this.c.stage_run_to_best_time(this.stage);
  }

  /** The turn is in heights of the picture. */
  orbit(right: number, down: number, zoom: number): void {
    this.c.stage_orbit(this.stage, right, down, zoom);
  }

  /** Draws the scenery and the effects, through the file's own camera. */
  show(path: Path): void {
    this.runtime.renderers.use(path, (renderer, width, height) => {
      this.runtime.wasm.check(this.c.stage_draw(this.stage, renderer, width, height, false));
    });
  }

  cost(path: Path): Cost | null {
    let cost: Cost | null = null;
    this.runtime.renderers.use(path, (renderer, width, height) => {
      this.runtime.wasm.check(this.c.stage_draw(this.stage, renderer, width, height, true));
      cost = this.latestCost();
    });
    return cost;
  }
}
