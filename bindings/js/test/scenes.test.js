// Loading, changing and playing scenes.
/* global rig */
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { after, test } from 'node:test';
import { PACKAGE, ROOT } from '../scripts/folders.js';
import { lofx, useBrowser } from './support.js';

const folder = mkdtempSync(`${tmpdir()}/lofx-files-`);
after(() => rmSync(folder, { recursive: true }));
const effect = emitter => JSON.stringify({ lofx: 1, emitters: [{ bursts: [{ count: 3 }], ...emitter }] }, null, 1);
mkdirSync(`${folder}/é #1`);
for (const [name, contents] of Object.entries({
  'é #1/picture': readFileSync(`${ROOT}media/textures/atlas.png`),
  'é #1/child 100%.JSON': `\uFEFF${effect({ texture: 'picture' }).replaceAll('\n', '\r\n')}`,
  'parent.json': effect({ lifetime: 0.1, on_death: { effect: 'é #1\\child 100%.JSON' } }),
  'lacking.json': effect({ texture: 'gone.png' }),
  'misspelt.json': effect({ colour: '#ffffff' }),
  'cycle.json': effect({ on_death: { effect: 'cycle.json' } }),
  'huge.json': ' '.repeat(2 << 20),
})) {
  writeFileSync(`${folder}/${name}`, contents);
}

const open = useBrowser({ '/fx/': folder, '/': PACKAGE });
const inPage = async (t, body, options) => (await open(t, '/test/page/', options)).evaluate(body);

test('an effect brings its sub-effects and textures, whatever their names, and each is fetched once', async t => {
  const { fetched, particles } = await inPage(t, async () => {
    const scene = (await rig.start()).lofx.createScene();
    const fetched = [];
    await scene.load('fx', '/fx/parent.json?v=2', { fetch: url => (fetched.push(url.replace(location.origin, '')), fetch(url)) });
    scene.play('fx');
    return { fetched, particles: rig.step(scene, 12).particleCount };
  });
  assert.deepEqual(fetched, ['/fx/parent.json?v=2', '/fx/%C3%A9%20%231/child%20100%25.JSON', '/fx/%C3%A9%20%231/picture']);
  assert.equal(particles, 9);
});

test('a refusal names its cause, and changes nothing', async t => {
  const { messages, unchanged } = await inPage(t, async () => {
    const { lofx } = await rig.start();
    const scene = await lofx.loadScene(rig.SCENE);
    const before = scene.toSceneFile();
    const messages = [];
    for (const call of [
      ...['gone', 'lacking', 'misspelt', 'cycle', 'huge'].map(name => () => scene.load('fx', `/fx/${name}.json`)),
      () => scene.load('fx', '/fx/parent.json', { set: { rate: -1 } }),
      () => lofx.loadScene('/fx/parent.json'),
      () => scene.reload({ lofx_scene: 1, effects: [{ kind: 'watr' }] }),
      () => scene.add('vignete'),
      () => scene.add('vignette', { strenght: 1 }),
      () => scene.set('glow.strength', NaN),
      () => scene.set('fire.texture', 'atlas.png'),
      () => scene.setNumbers('pond.center', 1),
      () => scene.play('sprks'),
      () => scene.play('sparks', [0, NaN, 0]),
      () => scene.play('sparks', [0, 0, 0], { tint: 'red' }),
      () => scene.draw({}),
      () => scene.draw(rig.CAMERA, { layers: [0] }),
      () => scene.setMesh('pond', { positions: [0, 0, 0], indices: [0, 0, 65536] }),
      () => scene.restore(new Uint8Array(9)),
      () => { lofx.path = 'fast'; },
      () => rig.start('2d'),
      () => rig.start('webgl', { wasmFolder: '/nowhere' }),
    ]) {
      messages.push(await rig.refusal(call));
    }
    const unchanged = scene.toSceneFile() === before;
    scene.dispose();
    return { messages: [...messages, await rig.refusal(() => scene.update(1))], unchanged };
  }, { allowed: /status of 404/ });
  [
    /^\/fx\/gone.json: cannot be read: HTTP 404/,
    /^\/fx\/gone.png: cannot be read: HTTP 404.*named by \/fx\/lacking.json at emitters\[0\].texture/,
    /^\/fx\/misspelt.json: .*unknown key "colour"; the nearest is "color"/,
    /a cycle of sub-effects/, /the limit is 1 MiB/, /rate: -1 is out of range/, /it is an effect file/,
    /the nearest is "water"/, /the nearest is "vignette"/, /the nearest is "strength"/, /glow.strength: it cannot be NaN/,
    /use setFile/, /takes 3 numbers/, /the nearest is "sparks"/, /not finite/, /"red" is not a colour/, /^a camera is/,
    /no layer 0/, /no vertex 65536/, /snapshot/, /no path "fast"/, /needs a WebGL context/,
    /cannot load .*nowhere\/lofx-world-simd.wasm/, /disposed/,
  ].forEach((expected, i) => assert.match(messages[i], expected));
  assert.ok(unchanged);
});

test('parameters are set, read, listed and saved', async t => {
  const facts = await inPage(t, async () => {
    const { lofx } = await rig.start();
    const scene = lofx.createScene();
    await scene.load('fire', '/media/presets/sparks.json', { instances: 3, set: { 'sparks.rate': 7 } });
    scene.add('water', { name: 'pond', resolution: 32, center: new Float32Array([1, 2, 3]), edges: 'absorb' });
    scene.setNumbers('pond.tint', 1, 0, 0);
    await scene.setFile('fire.star.texture', '/media/textures/atlas2.png');
    const again = await lofx.loadScene(JSON.parse(scene.toSceneFile()));
    return {
      values: ['fire.instances', 'fire.sparks.rate', 'pond.resolution', 'pond.center', 'pond.edges', 'pond.tint',
        'fire.star.texture'].map(key => again.get(key)),
      edges: again.parameters('pond').find(({ key }) => key === 'pond.edges'),
      saved: JSON.parse(again.toEffectFile('fire', '/media/presets/new.json')).emitters[1].texture,
      effects: again.effects,
    };
  });
  assert.deepEqual(facts.values, [3, 7, 32, [1, 2, 3], 'absorb', '#ff0000', '/media/textures/atlas2.png']);
  assert.deepEqual([facts.edges.type, facts.edges.choices, facts.edges.changed], ['choice', ['reflect', 'absorb'], true]);
  assert.equal(facts.saved, '../textures/atlas2.png');
  assert.deepEqual(facts.effects, [{ name: 'fire', kind: 'particles', enabled: true, emitters: ['flash', 'star', 'sparks'] },
    { name: 'pond', kind: 'water', enabled: true, emitters: [] }]);
});

test('the type Kind lists the kinds that the library has', async () => {
  const listed = [...(await lofx('list')).split('Kinds:')[1].matchAll(/^ +(\w+)/gm)].map(([, name]) => name);
  const declared = readFileSync(`${PACKAGE}src/types.ts`, 'utf8').match(/type Kind =([^;]*)/)[1].match(/\w+/g);
  assert.deepEqual([...declared, 'particles'].sort(), listed.sort());
});

test('each control of an instance changes the picture as the option of that name does', async t => {
  const same = await inPage(t, async () => {
    const { lofx, shoot } = await rig.start();
    const dots = { lofx: 1, values: [{ name: 'power', initial: 0 }], emitters: [{
      rate: 100, speed: 3, size: 0.3, color: '#ff8000', mappings: [{ value: 'power', range: [0, 1], high: { size: 2 } }],
    }] };
    const picture = async (options, steer, source = dots) => {
      const scene = lofx.createScene();
      await scene.load('fx', source);
      steer(scene.play('fx', options.position, options));
      return shoot(rig.step(scene, 20));
    };
    const plain = await picture({}, () => {});
    const results = {};
    for (const [option, method, ...values] of [
      ['position', 'teleport', { x: 2, y: 0, z: 0 }], ['position', 'move', [2, 0, 0]], ['orientation', 'turn', [0, 0, 1, 0]],
      ['tint', 'setTint', '#00ff0080'], ['recolor', 'setRecolor', [0, 0, 1]], ['scale', 'setScale', 2],
      ['rate', 'setRate', 0.2], ['timeScale', 'setTimeScale', 0], ['values', 'setValue', 'power', 1],
    ]) {
      const given = await picture({ [option]: option === 'values' ? { power: 1 } : values[0] }, () => {});
      results[method] = given !== plain && given === await picture({}, fx => fx[method](...values));
    }
    const homing = { lofx: 1, emitters: [{ rate: 100, size: 0.3, homing: { speed: 9 } }] };
    const aimed = await picture({ target: [4, 2, 0] }, () => {}, homing);
    results.setTarget = aimed === await picture({ target: [-4, 2, 0] }, fx => fx.setTarget([4, 2, 0]), homing) &&
      aimed !== await picture({ target: [-4, 2, 0] }, () => {}, homing);
    return results;
  });
  assert.deepEqual(Object.keys(same).filter(method => !same[method]), []);
});

test('particles hit the level and its bodies, and a snapshot plays them again', async t => {
  const facts = await inPage(t, async () => {
    const scene = (await rig.start()).lofx.createScene();
    await scene.load('shot', { lofx: 1, emitters: [{
      bursts: [{ count: 1 }], speed: 10, lifetime: 2, collision: { response: 'die', radius: 0 }, on_hit: { event: true },
    }] });
    const hitOf = instance => {
      for (let frame = 0; frame < 60; frame++) {
        scene.update(1 / 60);
        for (const event of scene.events()) {
          return `${event.type} ${event.instance.equals(instance)} ${event.position[0].toFixed(1)} ${Math.round(event.normal[0])}`;
        }
      }
      return 'none';
    };
    const shoot = () => scene.fire('shot', [0, 0, 0], [1, 0, 0]);
    const level = scene.setLevel({
      positions: [8, -9, -9, 8, 9, -9, 8, 0, 9], indices: [0, 1, 2],
      tiles: { cells: [0, 0], columns: 2, width: 1, height: 2, x: 5, y: -1 },
    });
    const hits = [hitOf(shoot())];
    level.setTile(1, 0, true);
    hits.push(hitOf(shoot()));
    const box = level.addBody({ position: [3, 9, 0], size: [1, 1, 1] });
    box.move([3, 0, 0]);
    scene.update(1 / 60);
    const instance = shoot();
    const snapshot = scene.snapshot();
    hits.push(hitOf(instance));
    scene.restore(snapshot);
    const playing = [instance.playing];
    box.remove();
    hits.push(hitOf(instance));
    scene.setLevel({ lines: [4, -1, 4, 1] });
    hits.push(hitOf(shoot()));
    scene.add('water', { center: [0, 2, 0], swell_height: 0 });
    return { hits, playing: [...playing, instance.playing], water: [0, 99].map(x => scene.waterAt('water', [x, 0, 0])?.height) };
  });
  assert.deepEqual(facts, {
    hits: ['8.0', '6.0', '2.5', '6.0', '4.0'].map(x => `hit true ${x} -1`), playing: [true, false], water: [2, undefined],
  });
});

test('a likely mistake is a warning, once, and a frame has a cost', async t => {
  const { warnings, cost } = await inPage(t, async () => {
    const warnings = [];
    const { lofx } = await rig.start('webgl', { onWarning: message => warnings.push(message) });
    const scene = lofx.createScene();
    await scene.load('fx', { lofx: 1, emitters: [{ bursts: [{ count: 5 }], size: 1 }] });
    const fx = scene.play('fx');
    fx.setValue('power', 1);
    fx.setValue('power', 1);
    scene.preload(rig.CAMERA);
    await new Promise(resolve => setTimeout(resolve));
    return { warnings, cost: rig.step(scene, 1).measure(rig.CAMERA) };
  });
  assert.equal(warnings.length, 1);
  assert.deepEqual([cost.particles, cost.drawCalls, cost.dropped, cost.fill > 0], [5, 1, 0, true]);
});
