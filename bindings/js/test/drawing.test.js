// The package in a WebGL context that the page owns.
/* global rig */
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { PACKAGE } from '../scripts/folders.js';
import { LEAST_PSNR, psnr, renderNatively, savePicture, useBrowser } from './support.js';

const open = useBrowser({ '/': PACKAGE });
const inPage = async (t, body, argument, options) => (await open(t, '/test/page/', options)).evaluate(body, argument);

for (const path of ['shader', 'fallback']) {
  test(`the ${path} path looks as lofx render draws it, on WebGL 1 and 2, with either module`, async t => {
    const shots = await inPage(t, async path => {
      const shots = {};
      for (const [type, simd, preserveState] of [['webgl', true, true], ['webgl2', true, true], ['webgl', false, false],
        ['webgl2', false, false]]) {
        const { lofx, shoot } = await rig.start(type, { path, simd, preserveState });
        shots[`${type}-${lofx.simd ? 'simd' : 'scalar'}`] = shoot(rig.step(await lofx.loadScene(rig.SCENE), 24));
      }
      return shots;
    }, path);
    const native = await renderNatively(`${PACKAGE}examples/three/scene.json`, `package-${path}`, `--path=${path}`);
    for (const type of ['webgl', 'webgl2']) {
      assert.ok(await psnr(savePicture(`package-${path}-${type}`, shots[`${type}-simd`]), native) >= LEAST_PSNR);
      assert.ok(shots[`${type}-simd`] === shots[`${type}-scalar`]);
    }
  });
}

for (const type of ['webgl', 'webgl2', 'webgl with no extensions']) {
  test(`${type}: the page's state neither changes nor shows in the picture`, async t => {
    const { before, after, same } = await inPage(t, async type => {
      if (type.includes(' ')) {
        WebGLRenderingContext.prototype.getExtension = () => null;
      }
      const [calm, busy] = [await rig.start(type.split(' ')[0]), await rig.start(type.split(' ')[0])];
      const expected = calm.shoot(rig.step(await calm.lofx.loadScene(rig.SCENE), 24));
      const scene = rig.step(await busy.lofx.loadScene(rig.SCENE), 24);
      busy.clear();
      rig.disturb(busy.gl);
      const before = rig.readState(busy.gl);
      scene.draw(rig.CAMERA);
      const same = busy.canvas.toDataURL() === expected;
      busy.lofx.dispose();
      return { before, after: rig.readState(busy.gl), same };
    }, type);
    assert.ok(Object.keys(before).length > 60);
    assert.deepEqual(after, before);
    assert.ok(same);
  });
}

for (const type of ['webgl', 'webgl2']) {
  test(`${type}: a scene plays on through a lost context`, async t => {
    const [expected, restored] = await inPage(t, async type => {
      const steady = await rig.start(type);
      const { canvas, gl, lofx, shoot } = await rig.start(type);
      const event = name => new Promise(resolve => canvas.addEventListener(name, () => setTimeout(resolve), { once: true }));
      const loser = gl.getExtension('WEBGL_lose_context');
      const scene = await lofx.loadScene(rig.SCENE);
      // It is lost once in the middle of the first draw, and once between frames.
      const { linkProgram } = gl;
      gl.linkProgram = () => {
        gl.linkProgram = linkProgram;
        loser.loseContext();
      };
      for (let round = 0; round < 2; round++) {
        const lost = event('webglcontextlost');
        scene.draw(rig.CAMERA, { layers: [1] });
        if (round === 1) {
          loser.loseContext();
        }
        scene.draw(rig.CAMERA);
        await lost;
        rig.step(scene, 12).draw(rig.CAMERA);
        loser.restoreContext();
        await event('webglcontextrestored');
      }
      return [steady.shoot(rig.step(await steady.lofx.loadScene(rig.SCENE), 24)), shoot(scene)];
    }, type);
    assert.equal(await psnr(savePicture('never-lost', expected), savePicture('restored', restored)), Infinity);
  });

  test(`${type}: it draws on an antialiased canvas, and into the page's own framebuffer`, async t => {
    const { plain, smooth, differing } = await inPage(t, async type => {
      const [one, other] = [await rig.start(type), await rig.start(type, {}, { antialias: true, alpha: true })];
      const smooth = other.shoot(rig.step(await other.lofx.loadScene(rig.SCENE), 24));
      const scene = rig.step(await one.lofx.loadScene(rig.SCENE), 24);
      const { gl } = one;
      const read = () => {
        const pixels = new Uint8Array(640 * 360 * 4);
        gl.readPixels(0, 0, 640, 360, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        return pixels;
      };
      const plain = one.shoot(scene);
      const onCanvas = read();
      const [color, depth] = [gl.createTexture(), gl.createRenderbuffer()];
      gl.bindTexture(gl.TEXTURE_2D, color);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 640, 360, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
      gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_STENCIL, 640, 360);
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, color, 0);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, depth);
      one.shoot(scene);
      return { plain, smooth, differing: read().filter((byte, i) => Math.abs(byte - onCanvas[i]) > 2).length };
    }, type);
    assert.ok(await psnr(savePicture('plain', plain), savePicture('antialiased', smooth)) >= LEAST_PSNR);
    assert.equal(differing, 0);
  });

  test(`${type}: water reflects what the page draws for it`, async t => {
    const [red, green] = await inPage(t, async type => {
      const { gl, lofx, clear } = await rig.start(type);
      const scene = lofx.createScene();
      scene.add('water', { mirror: 0.5, reflection: 1, highlights: 0 });
      return [[1, 0, 0, 1], [0, 1, 0, 1]].map(sky => {
        scene.drawReflections(rig.CAMERA, mirror => {
          gl.clearColor(...sky);
          gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
          scene.draw(mirror);
        });
        clear();
        scene.draw(rig.CAMERA);
        const pixel = new Uint8Array(4);
        gl.readPixels(320, 180, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        return [...pixel];
      });
    }, type);
    assert.ok(red[0] > 200 && red[1] < 50 && green[0] < 50 && green[1] > 200, `${red} and ${green}`);
  });
}

test('stages, layers and fog choose what is drawn, and a mesh is lit and casts a shadow', async t => {
  const facts = await inPage(t, async () => {
    const { canvas, lofx, shoot } = await rig.start();
    const empty = shoot(lofx.createScene());
    const scene = rig.step(await lofx.loadScene(rig.SCENE), 24);
    const whole = shoot(scene);
    shoot(scene, rig.CAMERA, { stages: ['prepare', 'ground', 'water'] });
    const early = canvas.toDataURL();
    scene.draw(rig.CAMERA, { stages: ['transparent', 'post'] });
    const staged = canvas.toDataURL();
    const fogged = shoot(scene, rig.CAMERA, { fog: { color: '#ffffff', near: 1, far: 20 } });
    scene.effects.forEach(({ name }) => scene.setLayers(name, [2]));
    const layered = [1, 2].map(layer => shoot(scene, rig.CAMERA, { layers: [layer] }) === empty);
    const meshes = ['hemisphere', 'planar_shadow'].map(kind => {
      const lit = lofx.createScene();
      lit.add(kind);
      lit.setMesh(kind, { positions: [-2, 1, 0, 2, 1, 0, 0, 3, -2], normals: [0, 1, 1, 0, 1, 1, 0, 1, 1], indices: [0, 1, 2] });
      const first = shoot(lit);
      lit.placeMesh(kind, [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1]);
      return new Set([empty, first, shoot(lit)]).size;
    });
    return { early: early === whole, staged: staged === whole, fogged: fogged === whole, layered, meshes };
  });
  assert.deepEqual(facts, { early: false, staged: true, fogged: false, layered: [true, false], meshes: [3, 3] });
});

test('a 2D camera follows its transform, whatever the density of the canvas', async t => {
  assert.ok(await inPage(t, async () => {
    const { lofx, shoot } = await rig.start();
    const play = async (x, y, scale) => {
      const scene = lofx.createScene({ environment: { flat: { view: 'side', pixels_per_meter: 32 } } });
      await scene.load('dot', { lofx: 1, emitters: [{ bursts: [{ count: 1 }], size: 1 }] });
      scene.play('dot', { x, y }, { scale });
      return rig.step(scene, 1);
    };
    const moved = shoot(await play(10, 20, 1), { width: 320, height: 180, transform: { a: 2, b: 0, c: 0, d: 2, tx: 30, ty: 8 } });
    return moved === shoot(await play(100, 96, 4), { width: 640, height: 360 }) && moved !== shoot(lofx.createScene());
  }));
});

test('a browser without WebAssembly SIMD gets the scalar module alone', async t => {
  const loaded = await inPage(t, async () => {
    WebAssembly.validate = () => false;
    const { lofx } = await rig.start('webgl', { world: false });
    return [lofx.simd, ...performance.getEntriesByType('resource').map(each => each.name.match(/[\w-]+\.wasm/)?.[0])];
  });
  assert.deepEqual(loaded.filter(each => each !== undefined), [false, 'lofx-scalar.wasm']);
});

test('the smaller module draws every preset as the larger does, and says what it lacks', async t => {
  const { differing, refusals } = await inPage(t, async presets => {
    const [small, large] = [await rig.start('webgl', { world: false }), await rig.start()];
    const differing = [];
    for (const name of presets) {
      const [one, other] = await Promise.all([small, large].map(async ({ lofx, shoot }) => {
        const scene = lofx.createScene({ environment: { floor: { solid: true } } });
        await scene.load('fx', `/media/presets/${name}`);
        scene.play('fx', [0, 1, 0], { target: [3, 0, 0], scale: 2 });
        shoot(rig.step(scene, 6));
        const picture = shoot(rig.step(scene, 20));
        scene.dispose();
        return picture;
      }));
      differing.push(...one === other ? [] : [name]);
    }
    const scene = small.lofx.createScene();
    const calls = [() => scene.add('water'), () => scene.setLevel(), () => small.lofx.loadScene(rig.SCENE)];
    return { differing, refusals: await Promise.all(calls.map(rig.refusal)) };
  }, readdirSync(`${PACKAGE}media/presets`));
  assert.deepEqual(differing, []);
  refusals.forEach(message => assert.match(message, /needs? createLofx\(gl, { world: true }\)$/));
});
