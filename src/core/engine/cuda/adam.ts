import * as tf from '@tensorflow/tfjs-core';
import type { AdamUpdate } from '../operations/contract';
import { run, runAll, tensorflow } from './backend';
import { attribute, typeAttribute } from './binding';
import { take } from './rows';

const FLOAT = typeAttribute('dtype', 'float32');

/** ResourceApplyAdam works on variables. These borrow the tensors of one update, without a copy. */
let borrowers: tf.TensorInfo[] | undefined;

function borrowerOf(name: string): tf.TensorInfo {
  const attributes = [FLOAT, attribute('shape', 'shape', [-1, -1]), attribute('shared_name', 'string', name)];
  return tensorflow().execute('VarHandleOp', [], attributes)[0];
}

export function adam({ weights, means, squares, gradient, rows, rate, epsilon, beta1, beta2 }: AdamUpdate): void {
  const [backend, tables] = [tensorflow(), [weights, means, squares]];
  const variables = (borrowers ??= ['weights', 'means', 'squares'].map(borrowerOf));
  tf.tidy(() => {
    const parts = rows ? tables.map((table) => take(table, rows)) : tables;
    parts.forEach((part, i) => runAll('AssignVariableOp', [variables[i], part], [FLOAT], 0));
    backend.replace(parts, () => {
      // With zero for the powers of the betas, it applies no bias correction of its own.
      runAll('ResourceApplyAdam', [...variables, 0, 0, rate, beta1, beta2, epsilon, gradient], [], 0);
      return variables.flatMap((variable) => backend.execute('ReadVariableOp', [variable], [FLOAT]));
    });
    if (!rows) return;
    const index = tf.tensor1d(rows, 'int32');
    tables.forEach((table, i) => run('InplaceUpdate', [table, index, parts[i]]));
  });
}
