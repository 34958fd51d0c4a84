// What the tests of the package call in their page.
import { createLofx } from '../../dist/lofx.js';

const SCENE = '/examples/three/scene.json';
const CAMERA = { eye: [0, 7, 12], target: [0, 0.5, 0], near: 0.28, far: 6800 }; // as lofx render's

async function start(type = 'webgl', options = {}, attributes = {}) {
  const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 360 });
  const gl = canvas.getContext(type, { alpha: false, antialias: false, ...attributes });
  const lofx = await createLofx(gl, { world: true, ...options });
  const clear = () => {
    gl.clearColor(0x3c / 255, 0x46 / 255, 0x60 / 255, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  };
  const shoot = (scene, camera = CAMERA, how = undefined) => {
    clear();
    scene.draw(camera, how);
    return canvas.toDataURL();
  };
  return { canvas, gl, lofx, clear, shoot };
}

function step(scene, frames) {
  scene.update(0);
  for (let i = 0; i < frames; i++) {
    scene.update(1 / 60);
  }
  return scene;
}

/** The message of the LofxError that `call` must throw. */
async function refusal(call) {
  try {
    await call();
  } catch (error) {
    return error.name === 'LofxError' ? error.message : `not a LofxError: ${error}`;
  }
  return 'nothing was thrown';
}

/** Sets nearly all the state that a page can, to values that would spoil lofx's picture. */
function disturb(gl) {
  const program = gl.createProgram();
  for (const [type, body] of [[gl.VERTEX_SHADER, 'gl_Position'], [gl.FRAGMENT_SHADER, 'gl_FragColor']]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, `void main() { ${body} = vec4(1.0); }`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindVertexArray?.(gl.createVertexArray());
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
  for (let i = 0; i < 4; i++) {
    gl.enableVertexAttribArray(i);
    gl.vertexAttribPointer(i, 2, gl.SHORT, true, 24, 4 * i);
    gl.activeTexture(gl.TEXTURE0 + i);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.bindSampler?.(i, gl.createSampler());
  }
  for (const name of ['BLEND', 'CULL_FACE', 'DEPTH_TEST', 'SCISSOR_TEST', 'STENCIL_TEST', 'POLYGON_OFFSET_FILL',
    'SAMPLE_COVERAGE', 'RASTERIZER_DISCARD'].filter(each => each in gl)) {
    gl.enable(gl[name]);
  }
  gl.blendFuncSeparate(gl.DST_COLOR, gl.SRC_COLOR, gl.ZERO, gl.DST_ALPHA);
  gl.blendEquationSeparate(gl.FUNC_SUBTRACT, gl.FUNC_REVERSE_SUBTRACT);
  gl.colorMask(false, true, false, true);
  gl.depthFunc(gl.GREATER);
  gl.depthMask(false);
  gl.frontFace(gl.CW);
  gl.cullFace(gl.FRONT);
  gl.scissor(5, 6, 7, 8);
  gl.polygonOffset(3, 4);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 8);
  if (gl.UNPACK_ROW_LENGTH) {
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 3);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
  }
}

const names = new Map();

/** Every setting that can be read, with a number for each object. */
function readState(gl) {
  const plain = value => (value?.length ? [...value] : value instanceof Object
    ? names.get(value) ?? names.set(value, names.size + 1).size : value);
  const wanted = new RegExp('_BINDING(_2D)?$|^(UN)?PACK_|^BLEND(_(SRC|DST|EQU|COL)\\w+)?$|_WRITEMASK$|_CLEAR_VALUE$|' +
    '_TEST$|^(CULL_FACE|CURRENT_PROGRAM|ACTIVE_TEXTURE|FRONT_FACE|DEPTH_FUNC|DEPTH_RANGE|VIEWPORT|SCISSOR_BOX|DITHER|' +
    'POLYGON_OFFSET|SAMPLE_COVERAGE|RASTERIZER)');
  const state = {};
  for (const name in gl) {
    if (wanted.test(name) && !/^VERTEX_ATTRIB|^UNIFORM_BLOCK/.test(name)) {
      state[name] = plain(gl.getParameter(gl[name]));
    }
  }
  const active = gl.getParameter(gl.ACTIVE_TEXTURE);
  for (let i = 0; i < 8; i++) {
    gl.activeTexture(gl.TEXTURE0 + i);
    state[`unit ${i}`] = [gl.TEXTURE_BINDING_2D, gl.SAMPLER_BINDING].map(name => name && plain(gl.getParameter(name)));
    state[`attribute ${i}`] = ['ENABLED', 'SIZE', 'STRIDE', 'TYPE', 'NORMALIZED', 'BUFFER_BINDING'].map(name =>
      plain(gl.getVertexAttrib(i, gl[`VERTEX_ATTRIB_ARRAY_${name}`])));
    state[`offset ${i}`] = gl.getVertexAttribOffset(i, gl.VERTEX_ATTRIB_ARRAY_POINTER);
  }
  gl.activeTexture(active);
  return state;
}

window.rig = { SCENE, CAMERA, start, step, refusal, disturb, readState };
