import { Worker } from 'node:worker_threads';
import { serve } from '../core/tasks/serve';

// Ctrl+C reaches the whole process group. The parent decides what it means.
process.on('SIGINT', () => {});
process.on('disconnect', () => process.exit(1));

// Training may hear no event for minutes, so a thread notices a parent that was killed. On Windows, Node ends a child itself.
const watch = `setInterval(() => process.ppid !== ${process.ppid} && process.kill(process.pid, 'SIGKILL'), 200)`;
new Worker(watch, { eval: true }).unref();

serve({
  send: (message) => process.send!(message, () => {}),
  onMessage: (listener) => process.on('message', listener),
});
