import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { app, dialog, type BrowserWindow } from 'electron'
import * as z from 'zod/mini'
import type { DocumentStatus, FileGrant } from '../core/desktop-api'
import { InputError } from '../core/input-error'
import { readSceneText, writeSceneFile } from '../node/scene-file'
import type { SettingsFile } from '../node/settings-file'
import { askBeforeClosing } from './close-guard'
import { askAboutUnsaved, askWhereToSave, type FileKind } from './dialogs'
import { allowImage, allowImageNamedIn, isImageFile } from './environment'
import { grant, grantedPath } from './file-grants'
import { emit, handle } from './ipc'
import { takeText } from './received-text'

const SCENE_FILES: FileKind = { name: 'Orbray scenes', extensions: ['orbray'] }
const EXAMPLES_FOLDER = join(import.meta.dirname, '../../resources/examples')
const MOST_RECENT_FILES = 10

const example = (name: string) => grant(join(EXAMPLES_FOLDER, name), { isExample: true })

/** The disk's side of the document. The window holds the scene, and reports here what it has open. */
export function serveProjectFiles(window: BrowserWindow, settings: SettingsFile): void {
  let document: DocumentStatus = { name: 'Untitled', file: null, unsaved: false }
  const documentPath = () => (document.file === null ? null : grantedPath(document.file, 'write'))
  const usualFolder = () => {
    const latest = settings.current.recentFiles.at(0)
    return latest ? dirname(latest) : app.getPath('documents')
  }
  const remember = (path: string) => {
    const others = settings.current.recentFiles.filter((recent) => recent !== path)
    settings.update({ recentFiles: [path, ...others].slice(0, MOST_RECENT_FILES) })
  }

  handle('launchFiles', z.undefined(), () => launchFiles(settings))
  handle('listFiles', z.undefined(), async () => ({
    recent: settings.current.recentFiles.map((path) => grant(path)),
    examples: (await readdir(EXAMPLES_FOLDER))
      .filter((name) => name.endsWith('.orbray'))
      .sort()
      .map(example),
  }))
  handle('clearRecentFiles', z.undefined(), () => settings.update({ recentFiles: [] }))

  handle('chooseFileToOpen', z.undefined(), async () => {
    const { canceled, filePaths } = await dialog.showOpenDialog(window, {
      defaultPath: usualFolder(),
      filters: [
        { name: 'Orbray scenes and pictures', extensions: ['orbray', 'png'] },
        { name: 'All files', extensions: ['*'] },
      ],
      properties: ['openFile'],
    })
    return canceled ? null : grant(filePaths[0])
  })
  handle('chooseFileToSave', z.undefined(), async () => {
    const path = await askWhereToSave(window, { kind: SCENE_FILES, folder: usualFolder(), name: document.name })
    return path === null ? null : grant(path)
  })
  handle('fileDropped', z.string(), (path) => {
    if (!path) throw new InputError('Only a file on this computer can be opened. Save it first, then drop it here.')
    if (isImageFile(path)) emit('imageOffered', allowImage(path))
    else emit('fileOffered', grant(path))
  })

  handle('readFile', z.int(), async (file) => {
    const path = grantedPath(file, 'read')
    const text = await readSceneText(path)
    allowImageNamedIn(text, path)
    return text
  })
  handle('writeFile', z.object({ file: z.int(), text: z.string() }), ({ file, text }) => {
    const chunks = takeText(text)
    return writeSceneFile(grantedPath(file, 'write'), chunks)
  })

  const statusSchema = z.object({ name: z.string(), file: z.nullable(z.int()), unsaved: z.boolean() })
  handle('setDocument', statusSchema, (status) => {
    if (status.file !== null && status.file !== document.file) remember(grantedPath(status.file, 'write'))
    document = status
    window.setDocumentEdited(status.unsaved)
    window.setRepresentedFilename(documentPath() ?? '')
  })
  handle('askAboutUnsaved', z.undefined(), () => askAboutUnsaved(window, document.name))
  handle('closeWindow', z.undefined(), () => window.close())
  window.on('closed', () => settings.update({ lastFile: documentPath() }))
  askBeforeClosing(window, {
    hasWorkToLose: () => document.unsaved && !window.webContents.isCrashed(),
    async mayLoseIt() {
      const choice = await askAboutUnsaved(window, document.name)
      if (choice === 'save') emit('saveAndClose', null)
      return choice === 'discard'
    },
  })
}

function launchFiles(settings: SettingsFile): FileGrant[] {
  // Run as `electron .`, the first argument that is not a switch names the app.
  const named = process.argv.filter((argument) => !argument.startsWith('-')).at(process.defaultApp ? 2 : 1)
  const { lastFile } = settings.current
  // Forgotten until the window closes in good order, so that a scene that brings the app down is not opened again.
  if (lastFile) settings.update({ lastFile: null })
  const starter = example('Starter.orbray')
  // npm runs scripts in the project's folder, and says in INIT_CWD where the user typed the command.
  const typedIn = process.env.npm_lifecycle_event === 'start' ? process.env.INIT_CWD : undefined
  if (named) return [grant(resolve(typedIn ?? '', named)), starter]
  return lastFile && existsSync(lastFile) ? [grant(lastFile), starter] : [starter]
}
