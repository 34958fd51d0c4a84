// The canvas: it plays a stage, follows the pointer and the keys, and shows what a frame costs.
import { byId, tell } from './dom.js';
import type { Link } from './link.js';
import type { Stage } from './stage.js';

const KEYS: Partial<Record<string, [number, number, number]>> = {
  ArrowLeft: [-0.04, 0, 0], ArrowRight: [0.04, 0, 0], ArrowUp: [0, -0.04, 0], ArrowDown: [0, 0.04, 0],
  '+': [0, 0, 1], '=': [0, 0, 1], '-': [0, 0, -1],
};
const COST_PERIOD = 500; // in milliseconds; measuring takes longer than drawing

export class Player {
  stage?: Stage;
  private stale = true;
  private before = 0;
  private costShown = -Infinity;
  private spent = { update: 0, draw: 0, frames: 0 };

  constructor(private readonly gl: WebGLRenderingContext, private readonly canvas: HTMLCanvasElement,
    private readonly link: Link) {
    new ResizeObserver(() => { this.redraw(); }).observe(canvas);
    canvas.addEventListener('webglcontextrestored', () => { this.redraw(); });
    this.followPointers();
    canvas.addEventListener('keydown', event => {
      const turn = event.ctrlKey || event.metaKey || event.altKey ? undefined : KEYS[event.key];
      if (turn) {
        event.preventDefault();
        this.orbit(...turn);
      }
    });
    requestAnimationFrame(this.frame);
  }

  /** Draws again even if it is paused. */
  redraw(): void {
    this.stale = true;
    this.canvas.ariaBusy = 'true';
  }

  private orbit(right: number, down: number, zoom: number): void {
    this.stage?.orbit(right, down, zoom);
    this.redraw();
  }

  private followPointers(): void {
    const { canvas } = this;
    const held = new Map<number, PointerEvent>();
    const apart = (a: PointerEvent, b: PointerEvent): number => Math.hypot(a.x - b.x, a.y - b.y) + 1;
    canvas.addEventListener('pointerdown', event => {
      canvas.setPointerCapture(event.pointerId);
      held.set(event.pointerId, event);
    });
    canvas.addEventListener('lostpointercapture', event => held.delete(event.pointerId));
    canvas.addEventListener('pointermove', event => {
      const last = held.get(event.pointerId);
      const other = [...held.values()].find(each => each !== last);
      if (last && other) {
        this.orbit(0, 0, 8 * Math.log(apart(event, other) / apart(last, other)));
      } else if (last) {
        this.orbit((event.x - last.x) / canvas.clientHeight, (event.y - last.y) / canvas.clientHeight, 0);
      }
      if (last) {
        held.set(event.pointerId, event);
      }
    });
    canvas.addEventListener('wheel', event => {
      event.preventDefault();
      this.orbit(0, 0, -Math.sign(event.deltaY));
    }, { passive: false });
  }

  private readonly frame = (now: number): void => {
    requestAnimationFrame(this.frame);
    const dt = Math.min(Math.max(now - this.before, 0) / 1000, 0.1);
    this.before = now;
    if (!this.stage || (this.link.still && !this.stale)) {
      return;
    }
    try {
      const start = performance.now();
      if (!this.link.still) {
        this.stage.update(dt);
      }
      const updated = performance.now();
      this.draw(this.stage);
      this.spent.update += updated - start;
      this.spent.draw += performance.now() - updated;
      this.spent.frames++;
      if (this.link.still || now > this.costShown + COST_PERIOD) {
        this.costShown = now;
        this.showCost(this.stage);
      }
    } catch (error) {
      tell(error);
    }
    this.stale = false;
    this.canvas.ariaBusy = 'false';
  };

  private draw(stage: Stage): void {
    const { canvas, gl, link } = this;
    const density = Math.min(devicePixelRatio, 2);
    const width = Math.round(canvas.clientWidth * density);
    const height = Math.round(canvas.clientHeight * density);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    const paths = link.path === 'both' ? ['shader', 'fallback'] as const : [link.path];
    const each = Math.floor((width - 2 * (paths.length - 1)) / paths.length); // with a line between two
    gl.clear(gl.COLOR_BUFFER_BIT);
    paths.forEach((path, i) => {
      gl.viewport(i * (width - each), 0, each, height);
      stage.show(path);
    });
  }

  private showCost(stage: Stage): void {
    const cost = stage.cost(this.link.path === 'fallback' ? 'fallback' : 'shader');
    const { update, draw, frames } = this.spent;
    this.spent = { update: 0, draw: 0, frames: 0 };
    const figures = cost && {
      'particles': cost.particles.toLocaleString('en'),
      'draw-calls': String(cost.drawCalls),
      'vertices': cost.vertices.toLocaleString('en'),
      'fill': cost.fill.toFixed(2),
      'update-time': this.link.still ? '–' : (update / frames).toFixed(2),
      'draw-time': this.link.still ? '–' : (draw / frames).toFixed(2),
    };
    for (const [id, text] of Object.entries(figures ?? {})) {
      byId(id, HTMLElement).textContent = text;
    }
  }
}
