import { spawn } from 'node:child_process'
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { app, type BrowserWindow } from 'electron'
import * as z from 'zod/mini'

const handoverSchema = z.object({ path: z.optional(z.string()) })

/** Closes the files that Chromium lets a child inherit, and waits for its input to end, as it does with this process. */
const RUN_AFTERWARDS = `
  for path in /proc/self/fd/*; do fd=\${path##*/}; ((fd > 2)) && exec {fd}>&-; done
  read -r
  exec "$@" </dev/null`

/** The file that was asked for while no page could open it. */
let waiting: string | undefined
let open: ((path: string) => void) | undefined
let window: BrowserWindow | undefined
let willStartAgain = false

/** Answers false if another Orbray has the user data folder. That one has then been handed this launch's file. */
export function claimUserData(): boolean {
  waiting = pathOnCommandLine()
  if (!app.requestSingleInstanceLock({ path: waiting })) return false
  app.on('second-instance', (_event, _argv, _folder, data) => receive(handoverSchema.safeParse(data).data?.path))
  // macOS names files in this way alone, and the first even before the app is ready.
  app.on('open-file', (event, path) => {
    event.preventDefault()
    receive(path)
  })
  return true
}

/** Answers with the file that has been asked for so far. Later ones go to `opener`, for as long as the page lives. */
export function takeLaunchPath(owner: BrowserWindow, opener: (path: string) => void): string | undefined {
  const path = waiting
  ;[window, open, waiting] = [owner, opener, undefined]
  owner.webContents.once('render-process-gone', () => (open = undefined))
  return path
}

function receive(path?: string): void {
  if (window?.isDestroyed()) return startAgainWith(path)
  if (window?.isMinimized()) window.restore()
  window?.focus()
  if (path === undefined) return
  if (open) open(path)
  else waiting = path
}

/** A launch that comes while this one is still quitting has been turned away, so it is made again afterwards. */
function startAgainWith(path?: string): void {
  if (willStartAgain) return
  willStartAgain = true
  const switches = process.argv.filter((argument) => argument.startsWith('-'))
  const args = [...(process.defaultApp ? [app.getAppPath()] : []), ...switches, ...(path ? [path] : [])]
  if (process.platform !== 'linux') return app.relaunch({ args })
  // There `app.relaunch` sets no_new_privs, under which the sandbox's setuid helper cannot work.
  spawn('bash', ['-c', RUN_AFTERWARDS, 'bash', process.execPath, ...args], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  }).unref()
}

function pathOnCommandLine(): string | undefined {
  // Run as `electron .`, the first argument that is not a switch names the app.
  const named = process.argv.filter((argument) => !argument.startsWith('-')).at(process.defaultApp ? 2 : 1)
  if (!named) return undefined
  // A file manager may name it by its URL.
  if (named.startsWith('file:///')) return fileURLToPath(named)
  // npm runs scripts in the project's folder, and says in INIT_CWD where the user typed the command.
  const typedIn = process.env.npm_lifecycle_event === 'start' ? process.env.INIT_CWD : undefined
  return resolve(typedIn ?? '', named)
}
