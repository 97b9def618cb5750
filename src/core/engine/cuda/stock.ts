// TensorFlow.js's kernels, as the TensorFlow operations that they are named after.
import * as tf from '@tensorflow/tfjs-core';
import { range } from '../../arrays';
import { run, shaped, type Operand, type TensorFlowBackend } from './backend';
import { attribute, typeAttribute, type Attribute, type TYPES } from './binding';

type Info = tf.TensorInfo;
type Call = [name: string, operands: Operand[], attributes?: Attribute[], outputs?: number];
type Kernel = (inputs: Record<string, Info>, attrs: never) => Call;

const SAME = `Abs Ceil Cos Equal Exp Floor Greater GreaterEqual IsFinite IsInf IsNan Less LessEqual Log Log1p
  LogicalAnd LogicalNot LogicalOr Maximum Minimum Neg NotEqual OnesLike Pow RealDiv Reciprocal Relu Round Rsqrt Sigmoid
  Sign Sin Softmax Softplus Sqrt Square SquaredDifference Sub Tanh ZerosLike`.split(/\s+/);
const RENAMED = { Add: 'AddV2', Multiply: 'Mul', Select: 'SelectV2' };

const typeOf = (name: string, { dtype }: Pick<Info, 'dtype'>): Attribute =>
  typeAttribute(name, dtype as keyof typeof TYPES);

function listAttributes(parts: Info[]): Attribute[] {
  return [attribute('N', 'int', parts.length), typeOf('T', parts[0])];
}

const reduction =
  (name: string): Kernel =>
  ({ x }, { axis, keepDims }: tf.SumAttrs) => [
    name,
    [x, { host: axis ?? [...range(x.shape.length)] }],
    [attribute('keep_dims', 'bool', keepDims)],
  ];

const KERNELS: Record<string, Kernel> = {
  ...Object.fromEntries(
    [...SAME.map((name) => [name, name]), ...Object.entries(RENAMED)].map(([kernel, name]) => [
      kernel,
      (inputs: Record<string, Info>): Call => [name, Object.values(inputs)],
    ]),
  ),
  ...Object.fromEntries(['All', 'Any', 'Max', 'Mean', 'Min', 'Prod', 'Sum'].map((name) => [name, reduction(name)])),
  AddN: (inputs) => ['AddN', Object.values(inputs), listAttributes(Object.values(inputs))],
  BatchMatMul: ({ a, b }, { transposeA, transposeB }: tf.BatchMatMulAttrs) => [
    'BatchMatMulV2',
    [a, b],
    [attribute('adj_x', 'bool', transposeA), attribute('adj_y', 'bool', transposeB)],
  ],
  Cast: ({ x }, attrs: tf.CastAttrs) => ['Cast', [x], [typeOf('DstT', attrs)]],
  Concat: (inputs, { axis }: tf.ConcatAttrs) => [
    'ConcatV2',
    [...Object.values(inputs), { host: axis }],
    [...listAttributes(Object.values(inputs)), typeAttribute('Tidx', 'int32')],
  ],
  Fill: (_, { shape, value, dtype }: tf.FillAttrs) => [
    'Fill',
    [{ host: shape }, dtype === 'int32' ? { host: value as number } : (value as number)],
  ],
  GatherV2: ({ x, indices }, { axis, batchDims }: tf.GatherV2Attrs) => [
    'GatherV2',
    [x, indices, { host: axis }],
    [attribute('batch_dims', 'int', batchDims)],
  ],
  LeakyRelu: ({ x }, { alpha }: tf.LeakyReluAttrs) => ['LeakyRelu', [x], [attribute('alpha', 'float', alpha)]],
  PadV2: ({ x }, { paddings, constantValue }: tf.PadV2Attrs) => [
    'PadV2',
    [x, tf.tensor2d(paddings, undefined, 'int32'), constantValue],
  ],
  Slice({ x }, { begin, size }: tf.SliceAttrs) {
    return ['Slice', [x, ...tf.slice_util.parseSliceParams(x, begin, size).map((host) => ({ host }))]];
  },
  SplitV({ x }, { numOrSizeSplits, axis }: tf.SplitVAttrs) {
    const sizes = tf.backend_util.prepareSplitSize(x, numOrSizeSplits, axis);
    return [
      'SplitV',
      [x, { host: sizes }, { host: axis }],
      [attribute('num_split', 'int', sizes.length)],
      sizes.length,
    ];
  },
  Step: ({ x }, { alpha }: tf.StepAttrs) => ['SelectV2', [run('Greater', [x, 0]), 1, alpha]],
  TensorScatterUpdate: ({ tensor, indices, updates }) => ['TensorScatterUpdate', [tensor, indices, updates]],
  Tile: ({ x }, { reps }: tf.TileAttrs) => ['Tile', [x, { host: reps }]],
  TopK: ({ x }, { k }: tf.TopKAttrs) => ['TopKV2', [x, { host: k }], [], 2],
  Transpose: ({ x }, { perm }: tf.TransposeAttrs) => ['Transpose', [x, { host: perm }]],
  UnsortedSegmentSum: ({ x, segmentIds }, { numSegments }: tf.UnsortedSegmentSumAttrs) => [
    'UnsortedSegmentSum',
    [x, segmentIds, { host: numSegments }],
  ],
};

function viewOf(x: Info, shape = x.shape): Info {
  tf.backend().incRef(x.dataId);
  return shaped(x, ...shape);
}

/** These only give the data another shape. */
const VIEWS: Record<string, (inputs: Record<string, Info>, attrs: never) => Info> = {
  Identity: ({ x }) => viewOf(x),
  Reshape: ({ x }, { shape }: tf.ReshapeAttrs) =>
    viewOf(x, tf.util.inferFromImplicitShape(shape, tf.util.sizeFromShape(x.shape))),
  ExpandDims: ({ input }, { dim }: tf.ExpandDimsAttrs) =>
    viewOf(input, input.shape.toSpliced(dim < 0 ? input.shape.length + dim + 1 : dim, 0, 1)),
};

export function registerStockKernels(backendName: string): void {
  const register = (kernelName: string, kernelFunc: tf.KernelFunc): void =>
    tf.registerKernel({ kernelName, backendName, kernelFunc });
  for (const [name, view] of Object.entries(VIEWS))
    register(name, ({ inputs, attrs }) => view(inputs as Record<string, Info>, attrs as never));
  for (const [name, kernel] of Object.entries(KERNELS)) {
    register(name, ({ inputs, attrs, backend }) => {
      let [call, results]: [Call?, Info[]?] = [];
      tf.tidy(() => {
        call = kernel(inputs as Record<string, Info>, attrs as never);
        results = (backend as TensorFlowBackend).execute(...call);
      });
      return call![3] === undefined ? results![0] : results!;
    });
  }
}
