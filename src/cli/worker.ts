import { serve } from '../core/tasks/serve';

// Ctrl+C reaches the whole process group. The parent decides what it means.
process.on('SIGINT', () => {});
process.on('disconnect', () => process.exit(1));

serve({
  send: (message) => process.send!(message, () => {}),
  onMessage: (listener) => process.on('message', listener),
});
