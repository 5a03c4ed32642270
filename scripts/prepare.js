// Builds the command line. npm runs this in a checkout after an install, before a pack, and in its own clone of a git URL.

import { existsSync } from 'node:fs'
import { inProject, npm, runScript } from './process.js'

runScript(() => {
  // With --global, npm leaves its clone without the build's tools.
  if (!existsSync(inProject('node_modules/assemblyscript')))
    npm(['ci', '--global=false', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'])
  npm(['run', '--global=false', '--silent', 'build:kernel'])
  npm(['run', '--global=false', '--silent', 'build:cli'])
})
