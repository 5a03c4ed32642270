import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

const license = { fileName: 'licenses.md' }

export default defineConfig({
  main: { build: { target: 'node20', license } },
  // A sandboxed preload cannot be an ES module.
  preload: { build: { rolldownOptions: { output: { format: 'cjs' } } } },
  renderer: { plugins: [react()], build: { license } },
})
