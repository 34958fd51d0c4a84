// The gallery, as a visitor uses it.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { ROOT, SITE } from '../scripts/folders.js';
import { keepPictures, LEAST_PSNR, lofx, PICTURES, psnr, renderNatively, savePicture, useBrowser } from './support.js';

// The rasterisers differ at lone pixels along edges, and these two are all edges. Misplaced cars give 30 dB.
// A dissolve is hard squares in rows, and one row's edge lies on the centres of a line of pixels.
const LEAST_PSNR_OF = { miniature: 38, courtyard: 38, dissolve: 35 };

const open = useBrowser({ '/some/folder/': SITE });
const drawn = page => page.waitForSelector('#view[aria-busy=false]');

async function visit(t, query, options) {
  const page = await open(t, `/some/folder/?${query}`, { script: keepPictures, viewport: { width: 1400, height: 800 }, ...options });
  await drawn(page);
  return page;
}

async function showing(page, title) {
  await page.waitForFunction(text => document.getElementById('title').textContent === text, title);
  await drawn(page);
}

async function shoot(page, name) {
  await drawn(page);
  return savePicture(name, await page.$eval('#view', canvas => canvas.toDataURL()));
}

async function drop(page, files) {
  await page.evaluate(files => {
    const dataTransfer = new DataTransfer();
    files.forEach(([name, bytes]) => dataTransfer.items.add(new File([new Uint8Array(bytes)], name)));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, Object.entries(files).map(([name, contents]) => [name, [...Buffer.from(contents)]]));
}

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.click('#download')]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') };
}

const titleOf = name => name[0].toUpperCase() + name.slice(1).replaceAll('_', ' ');
const message = async page => (await page.waitForSelector('#message:not(:empty)')).textContent();

test('every scene and preset looks as it does natively, on both paths', async t => {
  const page = await visit(t, 'still');
  await page.addStyleTag({ content: 'canvas { flex: none !important; width: 640px; height: 360px; }' });
  const listed = (await lofx('list')).split('Post-effects:')[0];
  for (const folder of ['scenes', 'presets']) {
    for (const file of readdirSync(`${ROOT}media/${folder}`).filter(each => each.endsWith('.json'))) {
      const name = file.slice(0, -5);
      await page.$eval(`nav a[href="?effect=${name}"]`, link => link.click());
      await showing(page, titleOf(name));
      assert.match(await page.textContent('#summary'), /\w \w.*\.$/, name);
      for (const path of ['shader', 'fallback']) {
        await page.$eval(`input[value=${path}]`, radio => radio.click());
        const what = new RegExp(`^  ${name}\\b`, 'm').test(listed) ? name : `media/${folder}/${file}`;
        const measured = await psnr(...await Promise.all([shoot(page, `${name}-${path}-web`),
          renderNatively(what, `${name}-${path}`, `--path=${path}`)]));
        await t.test(`${name} ${path}: ${measured} dB`, () => assert.ok(measured >= (LEAST_PSNR_OF[name] ?? LEAST_PSNR)));
      }
      await page.$$eval('details', sections => sections.forEach(section => { section.open = true; }));
      assert.ok(await (await page.waitForSelector('.parameter')).getAttribute('title'), `${name} has no help`);
      assert.equal(await page.textContent('#message'), '');
    }
  }
});

test('it moves unless it is paused, and shows what a frame costs', async t => {
  const page = await visit(t, 'effect=fire');
  const first = await page.$eval('#view', canvas => canvas.toDataURL());
  await page.waitForFunction(before => document.getElementById('view').toDataURL() !== before, first);
  assert.match(await page.textContent('#update-time'), /^\d+\.\d\d$/);
  await page.click('#pause');
  const paused = await shoot(page, 'paused');
  await page.$eval('input[value=fallback]', radio => radio.click());
  await page.$eval('input[value=shader]', radio => radio.click());
  assert.equal(await psnr(paused, await shoot(page, 'still-paused')), Infinity);
  assert.ok(Number(await page.textContent('#particles')) > 10 && Number(await page.textContent('#fill')) > 0);
});

test('a restored context shows the same picture', async t => {
  const page = await visit(t, 'still&path=both');
  const before = await shoot(page, 'before-loss');
  await page.$eval('#view', canvas => new Promise(resolve => {
    const loser = canvas.getContext('webgl').getExtension('WEBGL_lose_context');
    canvas.addEventListener('webglcontextlost', () => setTimeout(() => loser.restoreContext()));
    canvas.addEventListener('webglcontextrestored', resolve);
    loser.loseContext();
  }));
  assert.equal(await psnr(before, await shoot(page, 'after-loss')), Infinity);
});

test('dragging turns the view', async t => {
  const page = await visit(t, 'still');
  const before = await shoot(page, 'before-drag');
  await page.dragAndDrop('#view', '#view', { sourcePosition: { x: 100, y: 100 }, targetPosition: { x: 180, y: 100 } });
  assert.ok(await psnr(before, await shoot(page, 'after-drag')) < 30);
});

test('the keyboard alone chooses, orbits and changes an effect, and its link opens the same', async t => {
  const page = await visit(t, 'still&effect=snow');
  const tabTo = async selector => {
    for (let presses = 0; !await page.evaluate(each => document.activeElement.matches(each), selector); presses++) {
      assert.ok(presses < 40, `Tab never reaches ${selector}`);
      await page.keyboard.press('Tab');
    }
  };
  await tabTo('input[name=path]');
  await page.keyboard.press('ArrowRight');
  await tabTo('nav a');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await showing(page, 'Sparks');
  const plain = await shoot(page, 'keys-plain');
  await tabTo('input[type=range][aria-label=size]');
  await page.keyboard.press('End');
  const changed = await shoot(page, 'keys-changed');
  assert.ok(await psnr(plain, changed) < 35);
  await page.waitForURL(/\?effect=sparks&path=fallback&still&set=effect.emitters\[0\].size:1.8$/);

  const again = await visit(t, page.url().split('?')[1]);
  assert.equal(await psnr(changed, await shoot(again, 'keys-linked')), Infinity);
  assert.equal(await again.inputValue('input[aria-label="size, as a number"]'), '1.8');
  await again.focus('#view');
  await again.keyboard.press('ArrowDown');
  assert.ok(await psnr(changed, await shoot(again, 'keys-turned')) < 35);
  await page.goBack();
  await showing(page, 'Snow');
});

for (const [name, setting, read] of [
  ['sparks', 'effect.emitters[2].rate:500', file => file.emitters[2].rate],
  ['statue', 'scene.wind:500,0,0', file => file.environment.wind[0]],
  ['courtyard', 'scene.wind:500,0,0', file => file.environment.wind[0]],
]) {
  test(`${name} downloads with its settings, as a file that lofx reads and that can be dropped back`, async t => {
    const page = await visit(t, `effect=${name}&set=${setting}`, { viewport: { width: 400, height: 400 } });
    const file = await download(page);
    assert.deepEqual([file.name, read(JSON.parse(file.text))], [`${name}.json`, 500]);
    const saved = `${SITE}media/${name === 'sparks' ? 'presets' : 'scenes'}/downloaded.json`;
    writeFileSync(saved, file.text);
    t.after(() => rmSync(saved));
    await lofx('check', saved);
    await page.setInputFiles('#files', saved);
    await showing(page, 'downloaded.json');
    assert.equal((await download(page)).text, file.text);
  });
}

test('dropped files play together, and their names stay text', async t => {
  const page = await visit(t, 'still&effect=fire');
  const markup = '<img src=x onerror=alert(1)>';
  const effect = emitter => JSON.stringify({ lofx: 1, emitters: [{ name: markup, bursts: [{ count: 4 }], ...emitter }] });
  await drop(page, {
    'child.json': effect({ texture: 'art/mine.png', lifetime: 9 }),
    'mine.png': readFileSync(`${ROOT}docs/pictures/example-glfw.png`),
    [`${markup}.json`]: `\uFEFF${effect({ lifetime: 0.1, on_death: { effect: 'child.json' } })}`,
  });
  await showing(page, `${markup}.json`);
  assert.equal(await page.textContent('#particles'), '16');
  assert.equal(await page.textContent('summary'), markup);
  await drop(page, { 'broken.json': JSON.stringify({ lofx: 1, emitters: [{ [markup]: 1 }] }) });
  assert.ok((await message(page)).includes(`broken.json: emitters[0]: unknown key "${markup}"`));
  assert.equal(await page.locator('img[src=x]').count(), 0);
});

test('a broken file shows its message, and the effect before it plays on', async t => {
  const page = await visit(t, 'still&effect=fire', { allowed: /status of 404/ });
  for (const [files, expected] of [
    [{ 'a.json': '{"lofx": 1,\n"emitters": [{},]}' }, /a\.json: line 2, column \d+: .*no comma after the last item/],
    [{ 'b.json': '{"lofx": 1, "emitters": [{"texture": "mine.png"}]}' }, /mine\.png: cannot be read: open or drop it together/],
    [{ 'c.json': '{"lofx_scene": 1, "effects": [{"kind": "watr"}]}' }, /the nearest is "water"/],
    [{ 'd.txt': '' }, /d\.txt: it is empty/],
    [{ 'e.png': 'x' }, /^Open an effect file/],
  ]) {
    await drop(page, files);
    assert.match(await message(page), expected);
  }
  assert.equal(await page.textContent('#title'), 'Fire');
});

test('a wrong link says what is wrong, as text', async t => {
  assert.equal(await message(await visit(t, 'still&effect=<b>fire</b>')), 'There is no scene or preset called "<b>fire</b>".');
  assert.match(await message(await visit(t, 'still&effect=fire&set=effect.rate:-5')), /rate: -5 is out of range/);
});

test('it fits a phone, where the picture stays in sight above the sliders', async t => {
  const page = await visit(t, 'still', { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true });
  await page.tap('nav a[href="?effect=explosion"]');
  await showing(page, 'Explosion');
  await page.screenshot({ path: `${PICTURES}gallery-phone.png` });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.locator('summary').last().tap();
  const { x, y, width } = await page.locator('#view').boundingBox();
  assert.deepEqual([x, y, width], [0, 0, 360]);
});
