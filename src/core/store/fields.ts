// Nested objects of long arrays, stored as one row for each array.

const ARRAYS = { int32: Int32Array, float32: Float32Array, float64: Float64Array };
type ArrayType = keyof typeof ARRAYS;

export interface Field {
  /** The path to it, such as "interactions.user". */
  name: string;
  type: ArrayType | 'json';
  bytes: Uint8Array;
}

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

/** A copy, because stored bytes need not be aligned. */
function arrayOf<Type extends ArrayType>(type: Type, bytes: Uint8Array): InstanceType<(typeof ARRAYS)[Type]> {
  return new ARRAYS[type](new Uint8Array(bytes).buffer) as InstanceType<(typeof ARRAYS)[Type]>;
}

export function toFields(record: object, prefix = ''): Field[] {
  return Object.entries(record).flatMap(([key, value]: [string, object | undefined]): Field[] => {
    const name = prefix + key;
    if (value === undefined) return [];
    if (Array.isArray(value)) return [{ name, type: 'json', bytes: Buffer.from(JSON.stringify(value)) }];
    const type = (Object.keys(ARRAYS) as ArrayType[]).find((candidate) => value instanceof ARRAYS[candidate]);
    return type ? [{ name, type, bytes: bytesOf(value as ArrayBufferView) }] : toFields(value, `${name}.`);
  });
}

export function fromFields(fields: Field[]): unknown {
  const record: Record<string, unknown> = {};
  for (const { name, type, bytes } of fields) {
    const path = name.split('.');
    // The names may come from an archive, so none may reach what an object inherits.
    if (path.some((key) => key in {})) throw new RangeError(`No field is named ${name}.`);
    const parent = path.slice(0, -1).reduce((outer, key) => (outer[key] ??= {}) as typeof record, record);
    parent[path.at(-1)!] = type === 'json' ? JSON.parse(new TextDecoder().decode(bytes)) : arrayOf(type, bytes);
  }
  return record;
}
