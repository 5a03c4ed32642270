import { RenderButton } from '../rendering/RenderButton'
import { ActionButton } from '../ui'

export const Toolbar = () => (
  <header className="toolbar">
    <h1 className="brand">Orbray</h1>
    <ActionButton action="add.sphere" showLabel />
    <span className="toolbar-divider" />
    <ActionButton action="edit.undo" />
    <ActionButton action="edit.redo" />
    <span className="spacer" />
    <RenderButton />
  </header>
)
