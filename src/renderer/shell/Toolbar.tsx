import { ChevronDown, Search, Sparkles } from 'lucide-react'
import { GENERATOR_MENU } from '../actions/adding'
import { RenderButton } from '../rendering/RenderButton'
import { ActionButton, ActionMenu, Button } from '../ui'

export const Toolbar = () => (
  <header className="toolbar">
    <h1 className="brand">Orbray</h1>
    <ActionButton action="add.sphere" data-repeats showLabel />
    <ActionButton action="add.light" data-repeats showLabel />
    <ActionMenu actions={GENERATOR_MENU}>
      <Button icon={Sparkles}>
        Generate
        <ChevronDown className="muted" />
      </Button>
    </ActionMenu>
    <span className="toolbar-divider" />
    <ActionButton action="edit.undo" data-repeats />
    <ActionButton action="edit.redo" data-repeats />
    <span className="spacer" />
    <ActionButton action="shell.palette" variant="ghost" icon={Search}>
      Commands
    </ActionButton>
    <RenderButton />
  </header>
)
