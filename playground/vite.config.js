import { defineConfig } from 'vite';

// An isolated page gets a finer clock, which the chart of a small crowd needs.
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export default defineConfig({
  base: './',
  worker: { format: 'es' },
  // Only the room loads the large chunk, which is three.js.
  build: { target: 'es2022', chunkSizeWarningLimit: 700, reportCompressedSize: false },
  server: { headers },
  preview: { headers },
});
