import type { BrowserWindow } from 'electron'
import { confirm } from './dialogs'
import { loadPage } from './window'

const LATELY_MS = 60_000
const MOST_SILENT_RELOADS = 2

const crashTimes: number[] = []

export const recentCrashes = (): number => crashTimes.filter((time) => Date.now() - time < LATELY_MS).length

/** Gives the window a new page when its process dies. Renders go on meanwhile. */
export function reloadAfterCrashes(window: BrowserWindow): void {
  const reload = async () => {
    const mayReload =
      recentCrashes() <= MOST_SILENT_RELOADS ||
      (await confirm(window, {
        message: 'Orbray’s window keeps crashing.',
        detail: 'The machine may be out of memory. If you cancel, Orbray closes and keeps what it has autosaved.',
        verb: 'Try Again',
      }))
    if (window.isDestroyed()) return
    // A page that crashes while it loads comes back here.
    if (mayReload) await loadPage(window).catch(() => {})
    else window.close()
  }
  window.webContents.on('render-process-gone', () => {
    crashTimes.push(Date.now())
    // Chromium cannot navigate while it is still reporting the crash.
    setImmediate(() => window.isDestroyed() || void reload())
  })
}
