// Throw grenades at crates. three.js draws the world, and lofx draws its effects into the same picture.
import * as THREE from 'three';
import { createLofx } from 'lofx';

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const score = /** @type {HTMLOutputElement} */ (document.querySelector('output'));
const renderer = new THREE.WebGLRenderer({ canvas });
export const camera = new THREE.PerspectiveCamera(45, canvas.width / canvas.height, 0.3, 300);
camera.position.set(0, 7, 12);
camera.lookAt(0, 0.5, 0);

const world = new THREE.Scene();
world.background = new THREE.Color('#3c4660');
export const props = new THREE.Group();
const ground = new THREE.Mesh(new THREE.CircleGeometry(11, 48).rotateX(-Math.PI / 2),
  new THREE.MeshLambertMaterial({ color: '#8c8468' }));
export const crates = [0, 1, 2, 3, 4].map(() =>
  new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshLambertMaterial({ color: '#c08040' })));
world.add(props.add(ground, ...crates), new THREE.HemisphereLight('#ffffff', '#202030', 2));

const lofx = await createLofx(renderer.getContext(), { world: true });
export const fx = await lofx.loadScene('scene.json');
const angles = crates.map((_, i) => 1.25 * i);

/** @param {number} dt */
export function update(dt) {
  crates.forEach((crate, i) => {
    angles[i] += 0.3 * dt;
    crate.position.set(7 * Math.cos(angles[i]), 0.5, 4.5 * Math.sin(angles[i]));
  });
  fx.update(dt);
}

export function draw() {
  renderer.render(world, camera);
  fx.draw(camera); // after three.js, whose depth buffer then hides what is behind the crates
}

canvas.addEventListener('pointerdown', event => {
  const ray = new THREE.Raycaster();
  ray.setFromCamera(new THREE.Vector2(2 * event.offsetX / canvas.width - 1, 1 - 2 * event.offsetY / canvas.height), camera);
  const point = ray.intersectObject(ground)[0]?.point;
  if (!point) {
    return;
  }
  fx.play('grenade', point);
  crates.forEach((crate, i) => {
    if (crate.position.distanceTo(point) < 2) {
      fx.play('sparks', crate.position, { scale: 3 });
      angles[i] += Math.PI;
      score.value = String(Number(score.value) + 1);
    }
  });
});

let before = performance.now();
renderer.setAnimationLoop(now => {
  update(Math.min(Math.max(now - before, 0) / 1000, 0.1));
  before = now;
  draw();
});
