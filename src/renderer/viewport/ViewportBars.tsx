import { Axis3d } from 'lucide-react'
import { useEditor } from '../state/editor'
import { ActionButton, ActionMenu, IconButton } from '../ui'
import { AXIS_VIEWS } from './actions'
import { isBare } from './floor-grid'
import { useViewport } from './store'

export const ViewportToolbar = () => (
  <div className="viewport-toolbar" role="group" aria-label="Viewport tools">
    <ActionButton action="tool.select" />
    <ActionButton action="tool.place" />
    <ActionButton action="tool.focus" />
    <span className="toolbar-divider" />
    <ActionButton action="tool.snap" />
    <ActionButton action="edit.dropToSurface" />
    <span className="spacer" />
    <ActionButton action="view.frameAll" />
    <ActionButton action="view.frameSelection" />
    <ActionMenu actions={AXIS_VIEWS.map(({ id }) => id)}>
      <IconButton icon={Axis3d} label="Axis Views" />
    </ActionMenu>
    <ActionButton action="view.lockCamera" />
    <span className="toolbar-divider" />
    <ActionButton action="view.live" showLabel />
  </div>
)

const HINTS = {
  bare: 'Add a sphere, or press P and click to place some · Double-click the ground to edit it',
  select: 'Drag to orbit · Right-drag to pan · Scroll to zoom · Click to select · Shift-drag to select in a box',
  selected: 'Drag the sphere to slide it, an arrow to move it, the square to resize it · Ctrl snaps · Shift-click adds',
  place: 'Click a surface to rest a sphere on it · Esc to finish',
  focus: 'Click what should be sharp; the live view shows the blur · Esc to cancel',
}

export function ViewportHint() {
  const tool = useViewport((state) => state.tool)
  const hasSelection = useEditor((state) => state.selection.length > 0)
  const isEmpty = useEditor((state) => isBare(state.scene.spheres))
  const selecting = isEmpty ? 'bare' : hasSelection ? 'selected' : 'select'
  return <p className="viewport-hint">{HINTS[tool === 'select' ? selecting : tool]}</p>
}

export function RoamingBar() {
  if (!useViewport((state) => state.roaming !== null)) return null
  return (
    <div className="viewport-roaming">
      <span role="status">Your shot is kept</span>
      <ActionButton action="view.backToShot" showLabel />
      <ActionButton action="view.useAsShot" showLabel />
    </div>
  )
}
