// Runs WGSL whose variables are the arguments, by name.
import * as tf from '@tensorflow/tfjs-core';
import type { Matrix } from '../operations/kernels';
import { dawn, type Bound } from './backend';

export const LANES = 64;

/** A number is an i32, and `real` makes an f32. What is undefined is not declared. */
export type Arguments = Record<string, Bound | number | { bits: number } | undefined>;

export const real = (value: number): { bits: number } => ({ bits: new Int32Array(Float32Array.of(value).buffer)[0] });

/** The position that an optional index array gives. */
export const through = (name: string, index: unknown, position: string): string =>
  index ? `${name}[${position}]` : position;

export function blank(rows: number, width: number): Matrix {
  return tf.engine().makeTensorFromTensorInfo(dawn().makeTensorInfo([rows, width], 'float32')) as Matrix;
}

// WGSL may assume that no number is NaN, so the test reads the bits. Some devices' tanh overflows.
const FUNCTIONS = `
fn scramble(value: u32) -> u32 {
  var x = (value ^ (value >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  return x ^ (x >> 16);
}
fn isNan(x: f32) -> bool { return (bitcast<u32>(x) & 0x7fffffffu) > 0x7f800000u; }
fn sigmoid(x: f32) -> f32 { return 1 / (1 + exp(-max(x, -80))); }
fn safeTanh(x: f32) -> f32 { return select(tanh(clamp(x, -10, 10)), x, isNan(x)); }`;

type Declared = [name: string, kind: 'read_write' | 'read' | 'number', type: 'f32' | 'i32'];

function shaderOf(declared: Declared[], body: string): string {
  const [buffers, numbers] = [declared.filter((d) => d[1] !== 'number'), declared.filter((d) => d[1] === 'number')];
  const each = (list: Declared[], line: (d: Declared, place: number) => string): string => list.map(line).join('\n');
  // A binding that the body does not use would be dropped from the layout.
  return `${FUNCTIONS}
    ${each(buffers, ([name, access, type], i) => `@group(0) @binding(${i}) var<storage, ${access}> ${name}: array<${type}>;`)}
    struct Numbers { ${each(numbers, ([name, , type]) => `${name}: ${type},`)} }
    @group(0) @binding(${buffers.length}) var<uniform> numbers: Numbers;
    @compute @workgroup_size(${LANES})
    fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) grid: vec3u, @builtin(local_invocation_index) local: u32) {
      let group = i32(id.y * grid.x + id.x);
      let lane = i32(local);
      ${each(buffers, ([name]) => `_ = &${name};`)}
      ${each(numbers, ([name]) => `let ${name} = numbers.${name};`)}
      ${body}
    }`;
}

const compiled = new Map<string, [GPUComputePipeline, GPUBindGroupLayout]>();

/** Runs the body for each `lane` of each `group` below `count`. It may bind eight buffers, which every device allows. */
export function launchGroups(
  count: number,
  outputs: Record<string, tf.TensorInfo>,
  inputs: Arguments,
  body: string,
): void {
  dispatch(count, outputs, { count, ...inputs }, `if (group >= count) { return; } ${body}`);
}

/** Runs the body for each `row` and `column` of a shape, at the flat position `i`. */
export function launch(
  [rows, columnCount]: number[],
  outputs: Record<string, tf.TensorInfo>,
  inputs: Arguments,
  body: string,
): void {
  const start = `let i = group * ${LANES} + lane; if (i >= count) { return; }
    let row = i / columnCount; let column = i % columnCount;`;
  const count = rows * columnCount;
  dispatch(Math.ceil(count / LANES), outputs, { count, columnCount, ...inputs }, start + body);
}

/** A new matrix `y`, which the body fills. */
export function compute(shape: [number, number], inputs: Arguments, body: string): Matrix {
  const y = blank(...shape);
  launch(shape, { y }, inputs, body);
  return y;
}

function dispatch(groups: number, outputs: Record<string, tf.TensorInfo>, inputs: Arguments, body: string): void {
  const backend = dawn();
  if (groups === 0) return Object.values(outputs).forEach(({ dataId }) => backend.uploadToGPU(dataId));
  const declared = Object.keys(outputs).map((name): Declared => [name, 'read_write', 'f32']);
  const [bound, numbers]: [Bound[], number[]] = [Object.values(outputs), []];
  for (const [name, value] of Object.entries(inputs)) {
    if (value === undefined) continue;
    if (typeof value === 'number' || 'bits' in value) {
      declared.push([name, 'number', typeof value === 'number' ? 'i32' : 'f32']);
      numbers.push(typeof value === 'number' ? value : value.bits);
    } else {
      const isReal = ArrayBuffer.isView(value) ? value instanceof Float32Array : value.dtype === 'float32';
      declared.push([name, 'read', isReal ? 'f32' : 'i32']);
      bound.push(value);
    }
  }
  const key = declared.join() + body;
  if (!compiled.has(key)) {
    const module = backend.device.createShaderModule({ code: shaderOf(declared, body) });
    const pipeline = backend.device.createComputePipeline({ layout: 'auto', compute: { module } });
    compiled.set(key, [pipeline, pipeline.getBindGroupLayout(0)]);
  }
  backend.dispatch(...compiled.get(key)!, bound, numbers, groups);
}
