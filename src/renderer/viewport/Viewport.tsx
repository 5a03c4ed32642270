import { ActionContextMenu } from '../ui'
import { registerViewportActions } from './actions'
import { connectInput } from './input'
import { Stage } from './stage'
import { useViewport } from './store'
import { RoamingBar, ViewportHint, ViewportToolbar } from './ViewportBars'
import './viewport.css'

registerViewportActions()

const CONTEXT_MENU = [
  ['view.frameSelection', 'edit.dropToSurface', 'edit.makeHollow'],
  ['edit.duplicate', 'edit.copy', 'edit.paste'],
  ['edit.hide', 'edit.lock', 'edit.delete'],
  ['tool.place', 'view.frameAll'],
].flatMap((group, place) => (place > 0 ? ['-', ...group] : group))

function mountStage(host: HTMLDivElement): () => void {
  const stage = new Stage(host)
  const input = new AbortController()
  connectInput(stage, input.signal)
  return () => {
    input.abort()
    stage.dispose()
  }
}

export function Viewport() {
  const tool = useViewport((state) => state.tool)
  return (
    <section className="viewport" aria-label="Viewport" data-tool={tool}>
      <ViewportToolbar />
      <ActionContextMenu actions={CONTEXT_MENU}>
        <div className="viewport-body">
          <div
            ref={mountStage}
            className="viewport-stage"
            role="application"
            aria-label="Scene view. Arrow keys orbit, with Shift they pan, and plus and minus zoom."
            tabIndex={0}
          />
          <RoamingBar />
        </div>
      </ActionContextMenu>
      <ViewportHint />
    </section>
  )
}
