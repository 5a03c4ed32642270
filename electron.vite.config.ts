import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

const license = { fileName: 'licenses.md' }

export default defineConfig({
  // fflate's build for Node declares `require`, and electron-vite would declare it again.
  main: { resolve: { alias: { fflate: 'fflate/browser' } }, build: { target: 'node20', license } },
  // A sandboxed preload cannot be an ES module.
  preload: { build: { rolldownOptions: { output: { format: 'cjs' } } } },
  renderer: { plugins: [react()], build: { license } },
})
