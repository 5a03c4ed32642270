import type { ElectronApplication } from '@playwright/test'

export type DialogKind = 'open' | 'save' | 'question'

export interface ShownDialog {
  kind: DialogKind
  message?: string
  detail?: string
  defaultPath?: string
}

declare global {
  var dialogs: { answers: Partial<Record<DialogKind, string>>; shown: ShownDialog[] }
}

/** Playwright cannot reach native dialogs, so they are answered from the main process. With no answer they cancel. */
export function takeOverDialogs(app: ElectronApplication): Promise<void> {
  return app.evaluate(({ dialog }) => {
    globalThis.dialogs = { answers: {}, shown: [] }
    const answer = (kind: DialogKind, { message, detail, defaultPath }: Partial<ShownDialog>) => {
      dialogs.shown.push({ kind, message, detail, defaultPath })
      const given = dialogs.answers[kind]
      delete dialogs.answers[kind]
      return given
    }
    Object.assign(dialog, {
      async showOpenDialog(_: unknown, options: Electron.OpenDialogOptions) {
        const path = answer('open', options)
        return { canceled: !path, filePaths: path ? [path] : [] }
      },
      async showSaveDialog(_: unknown, options: Electron.SaveDialogOptions) {
        const path = answer('save', options)
        return { canceled: !path, filePath: path ?? '' }
      },
      async showMessageBox(_: unknown, options: Electron.MessageBoxOptions) {
        const button = answer('question', options)
        return { response: button ? options.buttons!.indexOf(button) : options.cancelId }
      },
    })
  })
}
