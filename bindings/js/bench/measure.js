// Runs in the page. It times the CPU's part of a frame: playing, updating, and all of drawing up to
// WebGL's calls, most of which are skipped because they would time the GPU's process.
import { createLofx } from 'lofx';
import { games } from './games.js';

const SETTLING_FRAMES = 600;

export function contextWithoutGpuWork() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 1280, height: 720 });
  const gl = /** @type {WebGL2RenderingContext} */ (canvas.getContext('webgl2', { antialias: false }));
  const skipped = Object.keys(WebGL2RenderingContext.prototype).filter(name =>
    /^(buffer|texSub|copyTex|clear|drawElements|uniform|vertexAttrib|bindBuffer|blend|depth|enable|disable|useP)/.test(name));
  return Object.assign(gl, Object.fromEntries(skipped.map(name => [name, () => undefined])));
}

/**
 * The median milliseconds of each contender's frame. They take turns, so that they share the machine's moods.
 * @param {((frame: number) => void)[]} contenders
 * @param {number} frames
 */
export async function race(contenders, frames) {
  const times = contenders.map(() => /** @type {number[]} */ ([]));
  for (let first = 0; first < SETTLING_FRAMES + frames; first += 20) {
    contenders.forEach((play, i) => {
      for (let frame = first; frame < first + 20; frame++) {
        const start = performance.now();
        play(frame);
        times[i].push(performance.now() - start);
      }
    });
    await new Promise(resolve => setTimeout(resolve));
  }
  return times.map(each => each.slice(SETTLING_FRAMES).sort((a, b) => a - b)[frames >> 1]);
}

/**
 * @param {string} name
 * @param {import('lofx').Path} path
 */
export async function compareModules(name, path) {
  const played = await Promise.all([false, true].map(async simd =>
    games[name](await createLofx(contextWithoutGpuWork(), { simd, path, world: name === 'pool', preserveState: false }))));
  const [scalar, simd] = await race(played.map(({ scene, direct }) => frame => {
    const camera = direct(frame);
    scene.update(1 / 60);
    scene.draw(camera);
  }), 600);
  return { particles: played[1].scene.particleCount, scalar, simd };
}
