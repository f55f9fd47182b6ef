// Draws the whole crowd with one instanced call, from the arrays that the world fills.
// An instance is a row of balls in two textures, and a ball is one triangle of it. With an instance
// for each ball, the cost of starting instances would outweigh the drawing.
import { contextGl, fitCanvas } from '../shell/dom.ts';
import { palette } from '../shell/palette.ts';
import type { Snapshot } from './crowd.ts';

function glslColour(hex: string): string {
  const channels = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return `vec3(${channels.join(', ')}) / 255.0`;
}

const ballsInRow = 512;

const vertexShader = `#version 300 es
uniform highp sampler2D positions, velocities;
uniform vec2 field;
uniform float radius, pixel, cruise;
uniform int count;
out vec2 offset;
flat out vec3 colour;

// The triangle round a circle of radius 1.
const vec2 corners[3] = vec2[](vec2(0, 2), vec2(-1.7321, -1), vec2(1.7321, -1));

void main() {
    ivec2 ball = ivec2(gl_VertexID / 3, gl_InstanceID);
    vec2 position = texelFetch(positions, ball, 0).xy, velocity = texelFetch(velocities, ball, 0).xy;
    float heat = length(velocity) / cruise;
    colour = mix(${glslColour('#27457f')}, ${glslColour(palette.blue)}, smoothstep(0.0, 1.4, heat));
    colour = mix(colour, ${glslColour(palette.teal)}, smoothstep(1.3, 2.6, heat));
    colour = mix(colour, ${glslColour('#f4fff9')}, smoothstep(2.6, 7.0, heat));
    if (cruise < 0.0)
        colour = ${glslColour(palette.amber)};
    bool exists = ball.y * ${ballsInRow} + ball.x < count;
    offset = exists ? corners[gl_VertexID % 3] * (radius + 0.5 * pixel) : vec2(0);
    gl_Position = vec4(((position + offset) / field * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}`;

const fragmentShader = `#version 300 es
precision highp float;
uniform float radius, pixel;
in vec2 offset;
flat in vec3 colour;
out vec4 result;

void main() {
    result = vec4(colour, 1) * clamp((radius - length(offset)) / pixel + 0.5, 0.0, 1.0);
}`;

// In place of a cruising speed, this gives the pusher's colour.
const isPusher = -1;

function link(gl: WebGL2RenderingContext): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertexShader],
    [gl.FRAGMENT_SHADER, fragmentShader],
  ] as const) {
    const shader = gl.createShader(type);
    if (!shader) continue;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS))
    throw new Error(`WebGL refused the shaders. ${gl.getProgramInfoLog(program) ?? ''}`);
  return program;
}

export class CrowdView {
  readonly #canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext;
  #uniforms = new Map<string, WebGLUniformLocation | null>();

  constructor(canvas: HTMLCanvasElement, redraw: () => void) {
    this.#canvas = canvas;
    this.#gl = contextGl(canvas, { antialias: false, depth: false });
    this.#prepare();
    canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    canvas.addEventListener('webglcontextrestored', () => {
      this.#prepare();
      redraw();
    });
  }

  draw({ size, radius, cruise, positions, velocities, pusher }: Snapshot): void {
    const gl = this.#gl;
    fitCanvas(this.#canvas);
    gl.viewport(0, 0, this.#canvas.width, this.#canvas.height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.uniform2f(this.#uniform('field'), size.x, size.y);
    gl.uniform1f(this.#uniform('pixel'), size.x / this.#canvas.width);
    this.#drawBalls([positions, velocities], radius, cruise);
    const place = Float32Array.of(pusher.position.x, pusher.position.y);
    this.#drawBalls([place, new Float32Array(2)], pusher.radius, isPusher);
  }

  dispose(): void {
    // A page may hold only a few contexts, and the collector is slow to free them.
    this.#gl.getExtension('WEBGL_lose_context')?.loseContext();
  }

  #prepare(): void {
    const gl = this.#gl;
    const program = link(gl);
    gl.useProgram(program);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    const names = ['field', 'radius', 'pixel', 'cruise', 'count'];
    this.#uniforms = new Map(names.map((name) => [name, gl.getUniformLocation(program, name)]));
    ['positions', 'velocities'].forEach((name, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
      gl.uniform1i(gl.getUniformLocation(program, name), unit);
    });
  }

  #uniform(name: string): WebGLUniformLocation | null {
    return this.#uniforms.get(name) ?? null;
  }

  #drawBalls(
    arrays: [positions: Float32Array, velocities: Float32Array],
    radius: number,
    cruise: number,
  ): void {
    const gl = this.#gl;
    const count = arrays[0].length / 2;
    const [columns, rows] = [Math.min(count, ballsInRow), Math.ceil(count / ballsInRow)];
    arrays.forEach((array, unit) => {
      const texels = new Float32Array(2 * columns * rows);
      texels.set(array);
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RG32F, columns, rows, 0, gl.RG, gl.FLOAT, texels);
    });
    gl.uniform1i(this.#uniform('count'), count);
    gl.uniform1f(this.#uniform('radius'), radius);
    gl.uniform1f(this.#uniform('cruise'), cruise);
    gl.drawArraysInstanced(gl.TRIANGLES, 0, 3 * columns, rows);
  }
}
