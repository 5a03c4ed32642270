import type { BrowserWindow } from 'electron'

export interface CloseGuard {
  hasWorkToLose(): boolean
  /** Asks the user. */
  mayLoseIt(): Promise<boolean>
}

const guards: CloseGuard[] = []
let asking = false
let signalled = false

/** The questions are asked from the main process, so that the window can be closed even when its page is stuck. */
export function askBeforeClosing(window: BrowserWindow, guard: CloseGuard): void {
  if (guards.push(guard) > 1) return
  window.on('close', (event) => {
    if (!guards.some((each) => each.hasWorkToLose())) return
    event.preventDefault()
    if (!asking) void askInTurn(window).finally(() => (asking = false))
  })
}

async function askInTurn(window: BrowserWindow): Promise<void> {
  asking = true
  for (const guard of guards) if (guard.hasWorkToLose() && !(await guard.mayLoseIt())) return
  window.destroy()
}

/** On a logout or `kill` nobody is there to ask, so the window closes, and unsaved edits stay in their autosave. */
export function closeOnSignals(window: BrowserWindow): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      signalled = true
      if (!window.isDestroyed()) window.destroy()
    })
  }
}

export const wasClosedBySignal = (): boolean => signalled
