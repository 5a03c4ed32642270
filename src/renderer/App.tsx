import { Tooltip } from 'radix-ui'
import { Gallery } from './gallery/Gallery'
import { RenderOverlay } from './rendering/RenderOverlay'
import { Panes } from './shell/Panes'
import { Toasts } from './shell/Toasts'
import { Toolbar } from './shell/Toolbar'
import { Viewport } from './viewport/Viewport'
import './shell/shell.css'

const stage = (
  <div className="stage">
    <Viewport />
    <RenderOverlay />
  </div>
)

const middle = (
  <Panes
    id="middle"
    orientation="vertical"
    panes={[
      { id: 'viewport', minSize: 200, content: stage },
      { id: 'gallery', size: 150, minSize: 96, content: <Gallery /> },
    ]}
  />
)

export const App = () => (
  <Tooltip.Provider delayDuration={500}>
    <div className="app">
      <Toolbar />
      <main>
        <Panes
          id="columns"
          orientation="horizontal"
          panes={[
            { id: 'outliner', size: 232, minSize: 180, content: null },
            { id: 'middle', minSize: 320, content: middle },
            { id: 'inspector', size: 300, minSize: 280, content: null },
          ]}
        />
      </main>
    </div>
    <Toasts />
  </Tooltip.Provider>
)
