// Shoot down meteors. PixiJS draws the town, lofx draws its effects over that, and PixiJS adds the score.
import { Container, Graphics, Text, WebGLRenderer } from 'pixi.js';
import { createLofx } from 'lofx';

const [WIDTH, HEIGHT, GROUND] = [640, 360, 330];
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const renderer = new WebGLRenderer();
await renderer.init({ canvas, width: WIDTH, height: HEIGHT, background: '#1c2440' });

const stage = new Container();
export const props = stage.addChild(new Container());
const town = props.addChild(new Graphics().rect(0, GROUND, WIDTH, HEIGHT).fill('#0c101c'));
for (let x = 0; x < WIDTH; x += 40) {
  town.rect(x, GROUND - 20 - (x * 7) % 45, 34, HEIGHT).fill('#0c101c');
}
export const score = new Text({ text: '0', x: 12, y: 8, style: { fill: '#ffffff', fontSize: 28 } });

const lofx = await createLofx(renderer.gl);
export const fx = await lofx.loadScene('scene.json'); // a flat world, where places are in pixels

/** @type {Map<Graphics, import('lofx').Instance>} each meteor's trail of fire */
export const meteors = new Map();
let wait = 1;

/** @param {Graphics} meteor */
function explode(meteor) {
  fx.play('explosion', meteor.position, { scale: 0.5 });
  meteors.get(meteor)?.stop();
  meteors.delete(meteor);
  meteor.destroy();
}

/** @param {number} dt */
export function update(dt) {
  if ((wait -= dt) < 0) {
    const meteor = props.addChild(new Graphics({ x: 60 + 400 * Math.random(), y: -20 }).circle(0, 0, 9).fill('#a08070'));
    meteors.set(meteor, fx.play('fire', meteor.position, { rate: 2 }));
    wait = 1.2;
  }
  for (const [meteor, trail] of meteors) {
    meteor.position.set(meteor.x + 30 * dt, meteor.y + 70 * dt);
    trail.move(meteor.position);
    if (meteor.y > GROUND) {
      explode(meteor);
      fx.play('screen_shake');
    }
  }
  fx.update(dt);
}

export function draw() {
  renderer.render(stage);
  fx.draw({ width: WIDTH, height: HEIGHT, transform: props.worldTransform });
  renderer.render({ container: score, clear: false });
}

canvas.addEventListener('pointerdown', event => {
  for (const meteor of meteors.keys()) {
    if (Math.hypot(meteor.x - event.offsetX, meteor.y - event.offsetY) < 30) {
      explode(meteor);
      score.text = Number(score.text) + 1;
    }
  }
});

let before = performance.now();
requestAnimationFrame(function frame(now) {
  update(Math.min(Math.max(now - before, 0) / 1000, 0.1));
  before = now;
  draw();
  requestAnimationFrame(frame);
});
