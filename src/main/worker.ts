import type { ToWorker } from '../core/tasks/protocol';
import { serve } from '../core/tasks/serve';

serve({
  send: (message) => process.parentPort.postMessage(message),
  onMessage: (listener) => process.parentPort.on('message', ({ data }) => listener(data as ToWorker)),
});
