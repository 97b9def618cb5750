// The safetensors format: the header's length as a little-endian u64, a JSON header, then the tensors' bytes.
import type { Weights } from '../engine/parameters';
import { bytesOf } from './fields';

export function toSafetensors(weights: Weights, metadata: Record<string, string>): Buffer {
  const header: Record<string, unknown> = { __metadata__: metadata };
  let end = 0;
  for (const [name, { shape, values }] of Object.entries(weights)) {
    header[name] = { dtype: 'F32', shape, data_offsets: [end, (end += values.byteLength)] };
  }
  const json = JSON.stringify(header);
  // Spaces pad the header so that the numbers are aligned.
  const length = 8 * Math.ceil(Buffer.byteLength(json) / 8);
  const head = Buffer.alloc(8 + length, ' ');
  head.writeBigUInt64LE(BigInt(length));
  head.write(json, 8);
  return Buffer.concat([head, ...Object.values(weights).map(({ values }) => bytesOf(values))]);
}
