import type { Tensor2D } from '@tensorflow/tfjs-core';
import { ops } from './backends';
import type { Activation, Rows } from './operations/contract';
import type { Parameters, Start } from './parameters';

interface DenseOptions {
  activation?: Activation;
  bias?: boolean;
  start?: Start;
}

/**
 * A dense layer over several named inputs, as if they were joined. An input that many rows share can go through
 * `project` once, and enter `apply` as an addend.
 */
export class Dense<Input extends string> {
  private readonly weights = new Map<string, Tensor2D>();
  private readonly bias?: Tensor2D;
  private readonly activation?: Activation;

  constructor(
    parameters: Parameters,
    name: string,
    inputs: { [Name in Input]?: number },
    width: number,
    { activation, bias = true, start }: DenseOptions = {},
  ) {
    const sizes = Object.entries(inputs) as [Input, number][];
    const uniform = parameters.uniform(sizes.reduce((total, [, size]) => total + size, 0));
    for (const [input, size] of sizes) {
      this.weights.set(input, parameters.matrix(`${name}.${input}`, [size, width], start ?? uniform));
    }
    if (bias) this.bias = parameters.matrix(`${name}.bias`, [1, width], uniform);
    this.activation = activation;
  }

  /** These inputs' share of the layer, before bias and activation. */
  project(inputs: { [Name in Input]?: Tensor2D }, ...addends: Rows[]): Tensor2D {
    return ops.affine({ products: this.products(inputs), addends });
  }

  apply(inputs: { [Name in Input]?: Tensor2D }, ...addends: Rows[]): Tensor2D {
    return ops.affine({ products: this.products(inputs), addends, bias: this.bias, activation: this.activation });
  }

  private products(inputs: { [Name in Input]?: Tensor2D }): [Tensor2D, Tensor2D][] {
    return (Object.entries(inputs) as [Input, Tensor2D][]).map(([input, x]) => [x, this.weights.get(input)!]);
  }
}

/** ReLU layers of the given widths and then a linear one. The first takes the named inputs. */
export class Perceptron<Input extends string> {
  readonly first: Dense<Input>;
  private readonly rest: Dense<'x'>[];

  constructor(parameters: Parameters, name: string, inputs: { [Name in Input]?: number }, widths: number[]) {
    const activation = (layer: number): Activation => (layer < widths.length - 1 ? 'relu' : 'none');
    this.first = new Dense(parameters, `${name}1`, inputs, widths[0], { activation: activation(0) });
    this.rest = widths
      .slice(1)
      .map(
        (width, i) =>
          new Dense(parameters, `${name}${i + 2}`, { x: widths[i] }, width, { activation: activation(i + 1) }),
      );
  }

  apply(inputs: { [Name in Input]?: Tensor2D }, ...addends: Rows[]): Tensor2D {
    return this.rest.reduce((x, layer) => layer.apply({ x }), this.first.apply(inputs, ...addends));
  }
}
