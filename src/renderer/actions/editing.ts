import { Plus, Redo2, Undo2 } from 'lucide-react'
import { addSphere } from '../state/add-sphere'
import { redo, undo, useEditor } from '../state/editor'
import { actionsDependOn, registerActions } from './registry'

const { getState } = useEditor

export function registerEditingActions(): void {
  actionsDependOn(useEditor)
  registerActions('editing', [
    {
      id: 'edit.undo',
      label: 'Undo',
      icon: Undo2,
      keys: ['CmdOrCtrl+Z'],
      menu: { name: 'Edit', order: 0 },
      enabled: () => getState().past.length > 0 || !!getState().gesture,
      run: undo,
    },
    {
      id: 'edit.redo',
      label: 'Redo',
      icon: Redo2,
      keys: ['CmdOrCtrl+Shift+Z', 'CmdOrCtrl+Y'],
      menu: { name: 'Edit', order: 1 },
      enabled: () => getState().future.length > 0,
      run: redo,
    },
    {
      id: 'add.sphere',
      label: 'Add sphere',
      icon: Plus,
      keys: ['Shift+A'],
      menu: { name: 'Add', order: 0 },
      run: () => addSphere([0, 1, 0], 1),
    },
  ])
}
