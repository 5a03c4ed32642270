import { BookImage, CircleDotDashed, Grip, Lightbulb, Plus, Sparkles } from 'lucide-react'
import { findFreeSpot } from '../../core/scene/free-spot'
import { addLight, addSphere } from '../state/add-sphere'
import { useEditor } from '../state/editor'
import { useShell } from '../state/shell'
import type { Action } from './registry'

const GENERATORS = [
  { pattern: 'grid', label: 'Grid…', icon: Grip },
  { pattern: 'ring', label: 'Ring…', icon: CircleDotDashed },
  { pattern: 'scatter', label: 'Scatter…', icon: Sparkles },
  { pattern: 'cover', label: 'Book Cover…', icon: BookImage },
] as const

export const GENERATOR_MENU = GENERATORS.map(({ pattern }) => `add.${pattern}`)

export const ADDING_ACTIONS: readonly Action[] = [
  {
    id: 'add.sphere',
    label: 'Add sphere',
    icon: Plus,
    keys: ['Shift+A'],
    menu: { name: 'Add', order: 0 },
    run() {
      const { center, radius } = findFreeSpot(useEditor.getState().scene)
      addSphere(center, radius)
    },
  },
  {
    id: 'add.light',
    label: 'Add light',
    icon: Lightbulb,
    keys: ['Shift+L'],
    menu: { name: 'Add', order: 1 },
    run() {
      const { center, radius } = findFreeSpot(useEditor.getState().scene, { isLamp: true })
      addLight(center, radius)
    },
  },
  ...GENERATORS.map(({ pattern, label, icon }, nth): Action => ({
    id: `add.${pattern}`,
    label,
    icon,
    menu: { name: 'Add', order: 100 + nth },
    enabled: () => !useShell.getState().generator,
    run: () => useShell.setState({ generator: pattern }),
  })),
]
