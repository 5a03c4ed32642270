import { existsSync } from 'node:fs'
import { basename, extname, join } from 'node:path'
import { dialog, type BrowserWindow } from 'electron'
import type { UnsavedChoice } from '../core/desktop-api'
import type { Question } from '../core/service-api'

export interface FileKind {
  readonly name: string
  /** The first is the usual one. */
  readonly extensions: string[]
}

/** Asks where to write a file, suggesting `name` in `folder`. The answer always has one of the kind's endings. */
export async function askWhereToSave(
  window: BrowserWindow,
  { kind, folder, name }: { kind: FileKind; folder: string; name: string },
): Promise<string | null> {
  const withEnding = (path: string) =>
    kind.extensions.includes(extname(path).slice(1).toLowerCase()) ? path : `${path}.${kind.extensions[0]}`
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: join(folder, withEnding(name.replace(/[\p{Cc}<>:"/\\|?*]/gu, '_'))),
    filters: [kind],
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  })
  if (canceled) return null
  const path = withEnding(filePath)
  // The dialog has asked about replacing only the name as it was typed.
  if (path === filePath || !existsSync(path)) return path
  const message = `“${basename(path)}” already exists. Replace it?`
  return (await confirm(window, { message, verb: 'Replace' })) ? path : null
}

/** Asks before something that cannot be undone. */
export async function confirm(window: BrowserWindow, { verb, ...words }: Question): Promise<boolean> {
  const choices = { buttons: [verb, 'Cancel'], defaultId: 1, cancelId: 1, noLink: true }
  const { response } = await dialog.showMessageBox(window, { type: 'warning', ...words, ...choices })
  return response === 0
}

export async function askAboutUnsaved(
  window: BrowserWindow,
  documentName: string,
  isFileGone: boolean,
): Promise<UnsavedChoice> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message: isFileGone ? `Save “${documentName}” again?` : `Save the changes to “${documentName}”?`,
    detail: isFileGone ? 'Its file has been moved or deleted.' : 'They will be lost if you do not save them.',
    buttons: ['Save', "Don't Save", 'Cancel'],
    defaultId: 0,
    cancelId: 2,
    noLink: true,
  })
  return (['save', 'discard', 'cancel'] as const)[response]
}
