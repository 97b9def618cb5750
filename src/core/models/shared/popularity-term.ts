import type { Tensor2D } from '@tensorflow/tfjs-core';
import { floats } from '../../arrays';
import { Dense } from '../../engine/layers';
import { column } from '../../engine/operations/contract';
import type { ModelContext } from '../contract';
import { dotScore, type Rough } from './equations';
import { plus } from './math';

/** Adds to a network's score a learned weight times the log of the item's raters, without the row being predicted. */
export function popularityTerm({
  view,
  parameters,
}: ModelContext): <Network extends Rough['network']>(network: Network) => Network {
  const weight = new Dense(parameters, 'popularity', { raters: 1 }, 1, { bias: false, start: () => 1 });
  const fame = floats(view.items, (item) => Math.log1p(view.raters[item]));
  /** With `width` candidates for each training row, the first is the row's own. */
  const termOf = (items: Int32Array, width?: number): Tensor2D =>
    weight.apply({
      raters: column(
        floats(items.length, (i) => (width && i % width === 0 ? Math.log(view.raters[items[i]]) : fame[items[i]])),
      ),
    });

  const extend =
    (network: Rough['network']): Rough['network'] =>
    (pass) => {
      const { batch } = pass;
      const equations = network(pass);
      if (batch || equations.score) {
        const width = batch && batch.candidates.length / batch.rows.length;
        return {
          ...equations,
          score: (pairs) => plus((equations.score ?? dotScore)(pairs), termOf(pairs.items, width)),
        };
      }
      // As an item's bias it keeps the score a dot product, which ranks all items fast.
      return {
        ...equations,
        items(ids) {
          const side = equations.items(ids);
          return { ...side, bias: side.bias ? plus(side.bias, termOf(ids)) : termOf(ids) };
        },
      };
    };
  return (network) => extend(network) as typeof network;
}
