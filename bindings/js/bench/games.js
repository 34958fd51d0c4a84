// Frames like a game's, played through the package. The battle is that of tests/bench/games.c.

/** @typedef {import('lofx').Scene} Scene */
/** @typedef {(frame: number) => import('lofx').Camera} Director plays a frame's effects, and aims the camera */

/**
 * @param {import('lofx').Lofx} lofx
 * @param {Record<string, number>} presets how many of each play at once
 */
async function sceneOf(lofx, presets) {
  const scene = lofx.createScene({ environment: { floor: { solid: true } } });
  for (const [name, instances] of Object.entries(presets)) {
    await scene.load(name, `/media/presets/${name}.json`, { instances });
  }
  return scene;
}

/** @type {Record<string, (lofx: import('lofx').Lofx) => Promise<{scene: Scene, direct: Director}>>} */
export const games = {
  async battle(lofx) {
    const scene = await sceneOf(lofx,
      { muzzle_flash: 128, tracer: 256, explosion: 32, splash: 32, fire: 24, smoke: 24, flamethrower: 16 });
    let random = 0;
    const scatter = () => ((random = (Math.imul(random, 1664525) + 1013904223) >>> 0) / 2 ** 31 - 1) * 30;
    const somewhere = (/** @type {number} */ height) => [scatter(), height, scatter()];
    /** @type {Map<import('lofx').Instance, number>} */
    const lastFrames = new Map();
    return { scene, direct(frame) {
      for (let shot = 0; shot < 2; shot++) {
        const [from, to] = [somewhere(1.4), somewhere(0.2)];
        scene.fire('muzzle_flash', from, to);
        scene.fire('tracer', from, to);
      }
      if (frame % 12 === 0) {
        scene.play('explosion', somewhere(0));
      }
      if (frame % 6 === 0) {
        scene.play('splash', somewhere(0));
      }
      if (frame % 30 === 0) {
        lastFrames.set(scene.fire('flamethrower', somewhere(1.1), somewhere(1.1)), frame + 180);
        lastFrames.set(scene.play('fire', somewhere(0)), frame + 360);
        lastFrames.set(scene.play('smoke', somewhere(0)), frame + 240);
      }
      lastFrames.forEach((last, instance) => {
        if (last === frame) {
          instance.stop();
          lastFrames.delete(instance);
        }
      });
      return { eye: [30 * Math.sin(frame / 600), 5, 30 * Math.cos(frame / 600)], fov: 50 };
    } };
  },

  async storm(lofx) {
    const scene = await sceneOf(lofx, { snow: 1, rain: 1 });
    scene.set('scene.light', { sky: [0.4, 0.45, 0.6, 1], ground: [0.2, 0.2, 0.25, 1] });
    scene.set('scene.lamps', [{}]);
    scene.play('snow');
    scene.play('rain');
    return { scene, direct(frame) {
      scene.setNumbers('scene.wind', 2 + Math.sin(frame / 60), 0, 0.5);
      return { eye: [6 * Math.sin(frame / 240), 1.7, 6 * Math.cos(frame / 240)], target: [0, 1.5, 0], fov: 55 };
    } };
  },

  async pool(lofx) {
    const scene = await lofx.loadScene('/media/scenes/pool.json');
    return { scene, direct: () => ({ eye: [-2.7, 4.1, 5.7], target: [0, -0.3, -0.2], fov: 38 }) };
  },
};
