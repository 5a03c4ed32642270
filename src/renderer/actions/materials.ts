import { CopyPlus, PaintBucket, Pencil, Plus, Trash2, Unlink } from 'lucide-react'
import { countUsers, materialCalled } from '../../core/scene/material-lookup'
import { addMaterial, makeUnique, removeUnusedMaterials } from '../../core/scene/materials'
import type { Material } from '../../core/scene/types'
import { useCurrentMaterial } from '../state/current-material'
import { edit, select, useEditor } from '../state/editor'
import { applyMaterial, pickMaterial } from '../state/materials'
import { notify } from '../state/notices'
import { inspect, useShell } from '../state/shell'
import { plural } from '../ui/plural'
import { hasSelection, indicesWhere } from './editing'
import type { Action } from './registry'

const { getState } = useEditor

const currentId = () => useCurrentMaterial.getState().id
const hasCurrent = () => currentId() !== undefined
const current = () => materialCalled(getState().scene, currentId()!)!
const isCurrentUsed = () => countUsers(getState().scene, currentId()!) > 0

function addAndPick(material: Material): void {
  const { scene, id } = addMaterial(getState().scene, material)
  edit('Add material', () => ({ scene }))
  pickMaterial(id)
}

function deleteUnused(): void {
  const count = getState().scene.materials.length
  edit('Delete unused materials', ({ scene }) => ({ scene: removeUnusedMaterials(scene) }))
  const deleted = count - getState().scene.materials.length
  notify('info', deleted > 0 ? `Deleted ${plural(deleted, 'unused material')}.` : 'Every material is in use.')
}

const menu = (order: number) => ({ name: 'Edit', order: 500 + order, submenu: 'Material' }) as const

export const MATERIAL_ACTIONS: readonly Action[] = [
  {
    id: 'material.new',
    label: 'New Material',
    icon: Plus,
    menu: menu(0),
    run: () => addAndPick({ id: 'Material', type: 'lambertian', color: [0.6, 0.6, 0.6] }),
  },
  {
    id: 'material.duplicate',
    label: 'Duplicate Material',
    icon: CopyPlus,
    menu: menu(1),
    enabled: hasCurrent,
    run: () => addAndPick(current()),
  },
  {
    id: 'material.rename',
    label: 'Rename Material',
    icon: Pencil,
    menu: menu(2),
    enabled: hasCurrent,
    run() {
      inspect('material')
      useShell.setState({ renamingMaterial: true })
    },
  },
  {
    id: 'material.apply',
    label: 'Apply to Selection',
    icon: PaintBucket,
    menu: menu(3),
    enabled: () => hasCurrent() && hasSelection(),
    run: () => void applyMaterial(current(), getState().selection),
  },
  {
    id: 'material.selectUsers',
    label: 'Select Its Spheres',
    menu: menu(4),
    enabled: () => hasCurrent() && isCurrentUsed(),
    run: () => select(indicesWhere(({ material }) => material === currentId())),
  },
  {
    id: 'material.makeUnique',
    label: 'Make Material Unique',
    icon: Unlink,
    menu: menu(5),
    enabled: hasSelection,
    run: () => edit('Make unique', ({ scene, selection }) => ({ scene: makeUnique(scene, selection) })),
  },
  {
    id: 'material.delete',
    label: 'Delete Material',
    icon: Trash2,
    menu: menu(6),
    enabled: () => hasCurrent() && !isCurrentUsed(),
    run: () => edit('Delete material', ({ scene }) => ({ scene: removeUnusedMaterials(scene, currentId()) })),
  },
  { id: 'material.deleteUnused', label: 'Delete Unused Materials', menu: menu(7), run: deleteUnused },
]

export const MATERIAL_MENU = [
  'material.apply',
  'material.selectUsers',
  '-',
  'material.new',
  'material.duplicate',
  'material.rename',
  '-',
  'material.delete',
  'material.deleteUnused',
]
