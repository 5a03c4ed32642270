#!/usr/bin/env node
import { Command, CommanderError } from 'commander'
import { version } from '../../../package.json'
import { messageOf } from '../../core/input-error'
import { addImportCommand } from './import-command'
import { addMergeCommand } from './merge-command'
import { addRenderCommand } from './render-command'

const FAILURE = 1
const WRONG_CALL = 2

const program = new Command('orbray')
  .description('Path-traced pictures of spheres.')
  .version(`orbray ${version}`)
  .showHelpAfterError('Add --help to see how to call it.')
  .exitOverride()
addRenderCommand(program)
addMergeCommand(program)
addImportCommand(program)

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL
  } else {
    console.error(messageOf(error).replace(/^/gm, 'orbray: '))
    process.exitCode = FAILURE
  }
})
