// The example games, in the real engines.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PACKAGE } from '../scripts/folders.js';
import { LEAST_PSNR, psnr, renderNatively, savePicture, useBrowser } from './support.js';

const open = useBrowser({ '/': PACKAGE });

/** The game's loop does not run, so that the test can step it. */
async function openGame(t, name) {
  const page = await open(t, `/examples/${name}/`, { script: () => { window.requestAnimationFrame = () => 0; } });
  await page.evaluate(async () => {
    window.game = await import('./game.js');
    window.step = frames => {
      for (let i = 0; i < frames; i++) {
        window.game.update(1 / 60);
      }
    };
    window.shoot = () => {
      window.game.draw();
      return document.querySelector('canvas').toDataURL();
    };
  });
  return page;
}

for (const name of ['three', 'pixi']) {
  test(`${name}: the effects look as lofx render draws them`, async t => {
    const page = await openGame(t, name);
    const [game, bare] = await page.evaluate(() => {
      const { game, step, shoot } = window;
      game.update(0);
      step(24);
      const whole = shoot();
      game.props.visible = false;
      game.score?.scale.set(0);
      return [whole, shoot()];
    });
    savePicture(`example-${name}`, game);
    const measured = await psnr(savePicture(`example-${name}-bare`, bare),
      await renderNatively(`${PACKAGE}examples/${name}/scene.json`, `example-${name}`));
    t.diagnostic(`${measured} dB`);
    assert.ok(measured >= LEAST_PSNR);
  });

  test(`${name}: the engine draws the same after lofx as before`, async t => {
    const page = await openGame(t, name);
    const [before, withEffects, after] = await page.evaluate(() => {
      const { game, step, shoot } = window;
      const enable = on => game.fx.effects.forEach(effect => game.fx.enable(effect.name, on));
      step(24);
      return [false, true, false].map(on => {
        enable(on);
        return shoot();
      });
    });
    assert.ok(before !== withEffects);
    assert.ok(before === after);
  });
}

test('three: a click beside a crate throws a grenade and scores', async t => {
  const page = await openGame(t, 'three');
  const { x, y, particles } = await page.evaluate(() => {
    const { game, step, shoot } = window;
    step(300);
    shoot();
    const { x, y } = game.crates[0].position.clone().setY(0).project(game.camera);
    return { x, y, particles: game.fx.particleCount };
  });
  await page.click('canvas', { position: { x: 320 + 320 * x, y: 180 - 180 * y } });
  assert.equal(await page.textContent('output'), '1');
  assert.ok(await page.evaluate(() => (window.step(6), window.game.fx.particleCount)) > particles + 50);
});

test('pixi: a click on a meteor blows it up and scores', async t => {
  const page = await openGame(t, 'pixi');
  const position = await page.evaluate(() => {
    window.step(170);
    const [{ x, y }] = window.game.meteors.keys();
    return { x, y };
  });
  await page.click('canvas', { position });
  savePicture('example-pixi-hit', await page.evaluate(() => (window.step(10), window.shoot())));
  assert.deepEqual(await page.evaluate(() => [window.game.score.text, window.game.meteors.size]), ['1', 1]);
});
