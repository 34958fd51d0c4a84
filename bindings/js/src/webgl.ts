// The OpenGL ES functions that lofx::gl calls, on a WebGL context that the page owns. lofx::gl saves
// and restores state by GL's integer names, so the page's own objects are given names too.
import type { Wasm } from './wasm.js';

export type GL = WebGLRenderingContext | WebGL2RenderingContext;

const EXTENSIONS = 0x1f03;
const FIRST_BORROWED = 1 << 24;

// Those that lofx::gl can use, by WebGL's version. Asking for one turns it on.
const WANTED = [
  ['ANGLE_instanced_arrays', 'OES_vertex_array_object', 'EXT_color_buffer_half_float',
    'OES_texture_half_float_linear'],
  ['OES_texture_float_linear', 'EXT_float_blend'],
];

/** WebGL 2's instancing and vertex arrays, which WebGL 1 has as extensions. */
type Later = Pick<WebGL2RenderingContext,
  'drawElementsInstanced' | 'vertexAttribDivisor' | 'createVertexArray' | 'bindVertexArray' | 'deleteVertexArray'>;

function laterFromExtensions(gl: WebGLRenderingContext): Later {
  const instancing = gl.getExtension('ANGLE_instanced_arrays');
  const arrays = gl.getExtension('OES_vertex_array_object');
  return {
    drawElementsInstanced: instancing?.drawElementsInstancedANGLE.bind(instancing),
    vertexAttribDivisor: instancing?.vertexAttribDivisorANGLE.bind(instancing),
    createVertexArray: arrays?.createVertexArrayOES.bind(arrays),
    bindVertexArray: arrays?.bindVertexArrayOES.bind(arrays),
    deleteVertexArray: arrays?.deleteVertexArrayOES.bind(arrays),
  } as Later; // lofx::gl calls none whose extension is missing
}

/** @internal */
export class WebGLBridge {
  private readonly isWebGL2: boolean;
  private later!: Later;
  private extensions = '';
  private own: (object | null)[] = [null];
  private freeNames: number[] = [];
  private borrowed: object[] = [];
  private names = new WeakMap<object, number>();
  private locations = new Map<number, number[]>(); // the names of each program's uniforms

  constructor(readonly gl: GL, private readonly wasm: Wasm) {
    this.isWebGL2 = 'createVertexArray' in gl;
  }

  /** A restored context has forgotten its extensions, so each new renderer does this. */
  enableExtensions(): void {
    const { gl } = this;
    const found = WANTED[Number(this.isWebGL2)].filter(name => gl.getExtension(name));
    this.extensions = [...found, 'OES_packed_depth_stencil'].map(name => `GL_${name}`).join(' ');
    this.later = this.isWebGL2 ? gl as WebGL2RenderingContext : laterFromExtensions(gl);
  }

  forgetObjects(): void {
    this.own = [null];
    this.freeNames = [];
    this.names = new WeakMap();
    this.locations.clear();
  }

  /** Lets go of the page's objects, once the state that named them has been restored. */
  releaseBorrowed(): void {
    this.borrowed.length = 0;
  }

  nameOf(object: object | null): number {
    if (!object) {
      return 0;
    }
    const known = this.borrowed.indexOf(object);
    return this.names.get(object) ?? FIRST_BORROWED + (known < 0 ? this.borrowed.push(object) - 1 : known);
  }

  private object(name: number): object {
    return name >= FIRST_BORROWED ? this.borrowed[name - FIRST_BORROWED] : this.own[name] as object;
  }

  private adopt(object: object | null): number {
    if (!object) {
      return 0;
    }
    const name = this.freeNames.pop() ?? this.own.length;
    this.own[name] = object;
    this.names.set(object, name);
    return name;
  }

  private disown(name: number): object | null {
    const object = this.own[name] ?? null;
    if (object) {
      this.own[name] = null;
      this.freeNames.push(name);
    }
    return object;
  }

  /** Writes what a query gave, as glGet would. */
  private answer(value: unknown, to: Int32Array | Float32Array, at: number): void {
    if (typeof value !== 'object') {
      to[at / 4] = Number(value);
    } else if (value && 'length' in value) {
      to.set(value as ArrayLike<number>, at / 4);
    } else {
      to[at / 4] = this.nameOf(value);
    }
  }

  private writeLog(log: string | null, size: number, at: number): void {
    const bytes = new TextEncoder().encode(log ?? '').subarray(0, size - 1);
    this.wasm.memory.u8.set([...bytes, 0], at);
  }

  /** Runs an upload with WebGL's two settings off, which lofx::gl does not know. */
  private upload(format: number, width: number, height: number, at: number,
    send: (pixels: Uint8Array | null) => void): void {
    const { gl } = this;
    const set = [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL].filter(name => gl.getParameter(name));
    const row = format === gl.RGB ? (3 * width + 3) & ~3 : 4 * width;
    set.forEach(name => { gl.pixelStorei(name, false); });
    send(at ? this.wasm.memory.u8.subarray(at, at + row * height) : null);
    set.forEach(name => { gl.pixelStorei(name, true); });
  }

  /** The module's imports. wasm/webgl.c lists the same functions. */
  imports(): WebAssembly.ModuleImports {
    return {
      ...this.plainImports(), ...this.objectImports(), ...this.queryImports(),
      ...this.programImports(), ...this.dataImports(),
    };
  }

  private plainImports(): WebAssembly.ModuleImports {
    const { gl } = this;
    const same = ['activeTexture', 'blendEquation', 'blendEquationSeparate', 'blendFunc', 'blendFuncSeparate',
      'checkFramebufferStatus', 'clear', 'clearColor', 'colorMask', 'copyTexSubImage2D', 'cullFace', 'depthFunc',
      'depthMask', 'disable', 'disableVertexAttribArray', 'drawElements', 'enable', 'enableVertexAttribArray',
      'frontFace', 'isEnabled', 'pixelStorei', 'polygonOffset', 'scissor', 'stencilMask', 'stencilMaskSeparate',
      'texParameteri', 'vertexAttribPointer', 'viewport'] as const;
    const imports: WebAssembly.ModuleImports = {
      glClearDepthf: gl.clearDepth.bind(gl),
      glBlitFramebuffer: (...args: Parameters<WebGL2RenderingContext['blitFramebuffer']>) => {
        (gl as WebGL2RenderingContext).blitFramebuffer(...args);
      },
      glDrawElementsInstanced: (mode: number, count: number, type: number, offset: number, instances: number) => {
        this.later.drawElementsInstanced(mode, count, type, offset, instances);
      },
      glVertexAttribDivisor: (index: number, divisor: number) => { this.later.vertexAttribDivisor(index, divisor); },
    };
    for (const name of same) {
      imports[`gl${name[0].toUpperCase()}${name.slice(1)}`] = gl[name].bind(gl);
    }
    return imports;
  }

  private objectImports(): WebAssembly.ModuleImports {
    const { gl, wasm } = this;
    const generate = (create: () => object | null) => (count: number, at: number) => {
      for (let i = 0; i < count; i++) {
        wasm.memory.i32[at / 4 + i] = this.adopt(create());
      }
    };
    const remove = (destroy: (object: object | null) => void) => (count: number, at: number) => {
      for (let i = 0; i < count; i++) {
        destroy(this.disown(wasm.memory.i32[at / 4 + i]));
      }
    };
    const bind = (use: (target: number, object: object) => void) => (target: number, name: number) => {
      use.call(gl, target, this.object(name));
    };
    return {
      glGenBuffers: generate(() => gl.createBuffer()),
      glGenTextures: generate(() => gl.createTexture()),
      glGenFramebuffers: generate(() => gl.createFramebuffer()),
      glGenRenderbuffers: generate(() => gl.createRenderbuffer()),
      glGenVertexArrays: generate(() => this.later.createVertexArray()),
      glDeleteBuffers: remove(gl.deleteBuffer.bind(gl)),
      glDeleteTextures: remove(gl.deleteTexture.bind(gl)),
      glDeleteFramebuffers: remove(gl.deleteFramebuffer.bind(gl)),
      glDeleteRenderbuffers: remove(gl.deleteRenderbuffer.bind(gl)),
      glDeleteVertexArrays: remove(object => { this.later.deleteVertexArray(object); }),
      glBindBuffer: bind(gl.bindBuffer.bind(gl)),
      glBindTexture: bind(gl.bindTexture.bind(gl)),
      glBindFramebuffer: bind(gl.bindFramebuffer.bind(gl)),
      glBindRenderbuffer: bind(gl.bindRenderbuffer.bind(gl)),
      glBindSampler: bind((unit, sampler) => { (gl as WebGL2RenderingContext).bindSampler(unit, sampler); }),
      glBindVertexArray: (name: number) => { this.later.bindVertexArray(this.object(name)); },
      glFramebufferTexture2D: (target: number, attachment: number, type: number, name: number, level: number) => {
        gl.framebufferTexture2D(target, attachment, type, this.object(name), level);
      },
      // WebGL has one format and one attachment point for depth and stencil together.
      glRenderbufferStorage: (target: number, format: number, width: number, height: number) => {
        const packed = format === 0x88f0 && !this.isWebGL2; // GL_DEPTH24_STENCIL8
        gl.renderbufferStorage(target, packed ? gl.DEPTH_STENCIL : format, width, height);
      },
      glFramebufferRenderbuffer: (target: number, attachment: number, type: number, name: number) => {
        const point = attachment === gl.COLOR_ATTACHMENT0 ? attachment : gl.DEPTH_STENCIL_ATTACHMENT;
        gl.framebufferRenderbuffer(target, point, type, this.object(name));
      },
    };
  }

  private queryImports(): WebAssembly.ModuleImports {
    const { gl, wasm } = this;
    return {
      glGetString: (name: number) => {
        // WebGL 2 is ES 3.0, but only ES 2's way of listing extensions is offered.
        const version = this.isWebGL2 ? 'OpenGL ES 3.0 (WebGL 2.0)' : 'OpenGL ES 2.0 (WebGL 1.0)';
        const text = name === gl.VERSION ? version : name === EXTENSIONS ? this.extensions : 'WebGL';
        return wasm.text(text, name === gl.VERSION ? 10 : 11);
      },
      glGetIntegerv: (name: number, at: number) => { this.answer(gl.getParameter(name), wasm.memory.i32, at); },
      glGetFloatv: (name: number, at: number) => { this.answer(gl.getParameter(name), wasm.memory.f32, at); },
      glGetVertexAttribiv: (index: number, name: number, at: number) => {
        this.answer(gl.getVertexAttrib(index, name), wasm.memory.i32, at);
      },
      glGetVertexAttribPointerv: (index: number, name: number, at: number) => {
        this.answer(gl.getVertexAttribOffset(index, name), wasm.memory.i32, at);
      },
      glGetFramebufferAttachmentParameteriv: (target: number, attachment: number, name: number, at: number) => {
        this.answer(gl.getFramebufferAttachmentParameter(target, attachment, name), wasm.memory.i32, at);
      },
      glGetShaderPrecisionFormat: (shader: number, type: number, _range: number, at: number) => {
        this.answer(gl.getShaderPrecisionFormat(shader, type)?.precision, wasm.memory.i32, at);
      },
    };
  }

  private programImports(): WebAssembly.ModuleImports {
    const { gl, wasm } = this;
    // A context that is lost meanwhile must not count as a shader that failed, which lofx remembers.
    const status = (value: unknown, at: number): void => {
      this.answer(Boolean(value) || gl.isContextLost(), wasm.memory.i32, at);
    };
    const withObject = (use: (object: object, a: number, b: number, c: number) => void) =>
      (name: number, a: number, b: number, c: number) => {
        if (name) { // some browsers create null in a lost context
          use(this.object(name), a, b, c);
        }
      };
    return {
      glCreateProgram: () => this.adopt(gl.createProgram()),
      glCreateShader: (type: number) => this.adopt(gl.createShader(type)),
      glDeleteShader: (name: number) => { gl.deleteShader(this.disown(name)); },
      glDeleteProgram: (name: number) => {
        this.locations.get(name)?.forEach(location => this.disown(location));
        this.locations.delete(name);
        gl.deleteProgram(this.disown(name));
      },
      glShaderSource: withObject((shader, count, at) => {
        const parts = Array.from(wasm.memory.i32.subarray(at / 4, at / 4 + count), part => wasm.string(part));
        gl.shaderSource(shader, parts.join(''));
      }),
      glCompileShader: withObject(shader => { gl.compileShader(shader); }),
      glAttachShader: withObject((program, shader) => {
        if (shader) {
          gl.attachShader(program, this.object(shader));
        }
      }),
      glBindAttribLocation: withObject((program, index, at) => {
        gl.bindAttribLocation(program, index, wasm.string(at));
      }),
      glLinkProgram: withObject(program => { gl.linkProgram(program); }),
      glUseProgram: (name: number) => { gl.useProgram(this.object(name)); },
      glGetShaderiv: (name: number, what: number, at: number) => {
        status(name && gl.getShaderParameter(this.object(name), what), at);
      },
      glGetProgramiv: (name: number, what: number, at: number) => {
        status(name && gl.getProgramParameter(this.object(name), what), at);
      },
      glGetShaderInfoLog: withObject((shader, size, _, at) => { this.writeLog(gl.getShaderInfoLog(shader), size, at); }),
      glGetProgramInfoLog: withObject((program, size, _, at) => {
        this.writeLog(gl.getProgramInfoLog(program), size, at);
      }),
      glGetUniformLocation: (name: number, at: number) => {
        const location = name && this.adopt(gl.getUniformLocation(this.object(name), wasm.string(at)));
        this.locations.set(name, [...this.locations.get(name) ?? [], location]);
        return location || -1;
      },
    };
  }

  private dataImports(): WebAssembly.ModuleImports {
    const { gl, wasm } = this;
    const location = (name: number): WebGLUniformLocation | null => (name > 0 ? this.own[name] : null);
    const floats = (at: number, count: number): Float32Array => wasm.memory.f32.subarray(at / 4, at / 4 + count);
    const vectors = (size: 1 | 2 | 3 | 4) => {
      const set = gl[`uniform${size}fv`].bind(gl);
      return (name: number, count: number, at: number) => { set(location(name), floats(at, size * count)); };
    };
    const matrices = (size: 3 | 4) => {
      const set = gl[`uniformMatrix${size}fv`].bind(gl);
      return (name: number, count: number, _transpose: number, at: number) => {
        set(location(name), false, floats(at, size * size * count));
      };
    };
    return {
      glUniform1i: (name: number, value: number) => { gl.uniform1i(location(name), value); },
      glUniform1fv: vectors(1),
      glUniform2fv: vectors(2),
      glUniform3fv: vectors(3),
      glUniform4fv: vectors(4),
      glUniformMatrix3fv: matrices(3),
      glUniformMatrix4fv: matrices(4),
      glBufferData: (target: number, size: number, at: number, usage: number) => {
        gl.bufferData(target, wasm.memory.u8.subarray(at, at + size), usage);
      },
      glTexImage2D: (target: number, level: number, stored: number, width: number, height: number, border: number,
        format: number, type: number, at: number) => {
        this.upload(format, width, height, at, pixels => {
          gl.texImage2D(target, level, stored, width, height, border, format, type, pixels);
        });
      },
      glTexSubImage2D: (target: number, level: number, x: number, y: number, width: number, height: number,
        format: number, type: number, at: number) => {
        this.upload(format, width, height, at, pixels => {
          gl.texSubImage2D(target, level, x, y, width, height, format, type, pixels);
        });
      },
    };
  }
}
