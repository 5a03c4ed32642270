import { FilePlus, FolderOpen, Save } from 'lucide-react'
import type { FileGrant } from '../../core/desktop-api'
import { registerActions, type Action } from '../actions/registry'
import { request } from '../desktop/bridge'
import { inTurn, newDocument, openDocument, save } from './document'

export function registerFileActions(): void {
  registerActions('file', [
    {
      id: 'file.new',
      label: 'New',
      icon: FilePlus,
      keys: ['CmdOrCtrl+N'],
      menu: { name: 'File', order: 100 },
      run: () => inTurn(newDocument),
    },
    {
      id: 'file.open',
      label: 'Open…',
      icon: FolderOpen,
      keys: ['CmdOrCtrl+O'],
      menu: { name: 'File', order: 110 },
      run: () => inTurn(() => openDocument()),
    },
    {
      id: 'file.save',
      label: 'Save',
      icon: Save,
      keys: ['CmdOrCtrl+S'],
      menu: { name: 'File', order: 200 },
      run: () => inTurn(() => save()),
    },
    {
      id: 'file.saveAs',
      label: 'Save As…',
      keys: ['CmdOrCtrl+Shift+S'],
      menu: { name: 'File', order: 210 },
      run: () => inTurn(() => save({ askWhere: true })),
    },
  ])
}

/** Fills File > Open Recent and File > Examples. */
export async function refreshFileLists(): Promise<void> {
  const { recent, examples } = await request('listFiles')
  const isAmbiguous = (file: FileGrant) => recent.some((other) => other !== file && other.name === file.name)
  registerActions('file lists', [
    ...recent.map((file) => opener(file, isAmbiguous(file) ? file.location : file.name, 'Open Recent', 120)),
    {
      id: 'file.clearRecent',
      label: 'Clear Recent Files',
      menu: { name: 'File', order: 121, submenu: 'Open Recent' },
      enabled: () => recent.length > 0,
      run: () => inTurn(() => request('clearRecentFiles').then(refreshFileLists)),
    },
    ...examples.map((file) => opener(file, file.name, 'Examples', 130)),
  ])
}

const opener = (file: FileGrant, label: string, submenu: string, order: number): Action => ({
  id: `file.open.${file.id}`,
  label,
  menu: { name: 'File', order, submenu },
  run: () => inTurn(() => openDocument(file)),
})
