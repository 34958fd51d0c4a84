// Shows one scene on both paths. The address may hold ?scene=NAME, and &still to stop it at its
// best moment.
'use strict';

const PATHS = {shader: 1, fallback: 2}; // lofx_path
const BEST_TIME = -1;
const query = new URLSearchParams(location.search);
const still = query.has('still');
const menu = document.getElementById('scene');
const views = [];
let lofx;
let showing = false;

function report(message) {
  document.getElementById('errors').append(message + '\n');
}

function draw() {
  for (const {canvas, path, context} of views) {
    if (showing && context) {
      lofx.GL.makeContextCurrent(context);
      showing = lofx._page_draw(path, canvas.width, canvas.height);
    }
  }
}

function show() {
  showing = lofx._page_show(menu.selectedIndex, still ? BEST_TIME : 0);
  draw();
}

function animate(before) {
  requestAnimationFrame(now => {
    if (showing) {
      lofx._page_advance(Math.min(Math.max(now - before, 0) / 1000, 0.1));
      draw();
    }
    animate(now);
  });
}

function openContext(view) {
  const wanted = {majorVersion: 1, alpha: false, antialias: false, depth: true};
  view.context = lofx.GL.createContext(view.canvas, wanted);
  if (!view.context) {
    report('This browser does not offer WebGL.');
  }
}

function surviveLoss(view) {
  view.canvas.addEventListener('webglcontextlost', event => {
    event.preventDefault(); // or the browser never restores it
    lofx._page_context_lost(view.path);
    lofx.GL.deleteContext(view.context);
    view.context = 0;
  });
  view.canvas.addEventListener('webglcontextrestored', () => {
    openContext(view);
    draw();
  });
}

function steer(change) {
  if (showing) {
    change();
    if (still) {
      draw();
    }
  }
}

function followPointer(canvas) {
  canvas.addEventListener('pointerdown', event => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener('pointermove', event => {
    if (event.buttons) {
      const height = canvas.clientHeight;
      steer(() => lofx._page_drag(event.movementX / height, event.movementY / height));
    }
  });
  canvas.addEventListener('wheel', event => {
    event.preventDefault();
    steer(() => lofx._page_zoom(-Math.sign(event.deltaY)));
  });
}

function fillMenu() {
  for (let i = 0; lofx._page_name(i); i++) {
    menu.add(new Option(lofx.UTF8ToString(lofx._page_name(i))));
  }
  const asked = query.get('scene');
  menu.value = asked ?? menu.value;
  if (menu.selectedIndex < 0) {
    report(`There is no scene called "${asked}".`);
    menu.selectedIndex = 0;
  }
  menu.addEventListener('change', show);
}

loadLofx({printErr: report}).then(loaded => {
  lofx = loaded;
  if (!lofx._page_start()) {
    return;
  }
  for (const [id, path] of Object.entries(PATHS)) {
    const view = {canvas: document.getElementById(id), path};
    openContext(view);
    surviveLoss(view);
    followPointer(view.canvas);
    views.push(view);
  }
  fillMenu();
  show();
  if (!still) {
    animate(performance.now());
  }
}).catch(report);
