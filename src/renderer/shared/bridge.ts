import type { Bridge, Calls, Reply } from '../../preload/contract';

declare global {
  interface Window {
    kith: Bridge;
  }
}

export async function valueOf<Value>(pending: Promise<Reply<Value>>): Promise<Value> {
  const reply = await pending;
  if ('error' in reply) throw new Error(reply.error);
  return reply.value;
}

export function call<Name extends keyof Calls>(
  name: Name,
  ...args: Parameters<Calls[Name]>
): Promise<ReturnType<Calls[Name]>> {
  return valueOf(window.kith.call(name, ...args));
}
