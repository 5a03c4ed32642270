import { ImageDown, Maximize2, Minimize2 } from 'lucide-react'
import { useCallback, useEffect } from 'react'
import { describeDuration } from '../../core/duration'
import type { GalleryEntry } from '../../core/gallery-entry'
import { runAction } from '../actions/registry'
import { describeEntry, exportPicture } from '../gallery/gallery-state'
import { Button, IconButton } from '../ui'
import { enlargeRender, putRenderAside, useRender, type ShownRender } from './render-state'
import './rendering.css'

/** The picture as it refines, over the viewport. */
export function RenderOverlay() {
  const shown = useRender((state) => state.shown)
  return shown && <Overlay {...shown} />
}

function Overlay(shown: ShownRender) {
  const { canvas, entry, minimized } = shown
  const mount = useCallback((holder: HTMLElement | null) => holder?.replaceChildren(canvas), [canvas])
  useEffect(() => {
    if (!minimized) document.addEventListener('keydown', putAsideOnEscape)
    return () => document.removeEventListener('keydown', putAsideOnEscape)
  }, [minimized])

  return (
    <div className={minimized ? 'render-overlay minimized' : 'render-overlay'}>
      {/* A click here is a shortcut for the button below. */}
      <div className="render-picture" ref={mount} onClick={minimized ? enlargeRender : putRenderAside} />
      <div className="render-bar">{entry ? <Finished entry={entry} /> : <Running {...shown} />}</div>
    </div>
  )
}

function putAsideOnEscape(event: KeyboardEvent): void {
  if (event.key !== 'Escape' || event.defaultPrevented) return
  event.preventDefault()
  putRenderAside()
}

function Running({ progress, minimized }: ShownRender) {
  const percent = Math.floor(100 * (progress?.fraction ?? 0))
  const timeLeft = progress?.secondsLeft ? ` · ${describeDuration(Math.ceil(progress.secondsLeft))} left` : ''
  return (
    <>
      <div className="render-progress" role="progressbar" aria-label="Tracing" aria-valuenow={percent}>
        <div style={{ scale: `${progress?.fraction ?? 0} 1` }} />
      </div>
      <span className="spacer truncate">
        {!progress ? 'Preparing…' : percent === 100 ? 'Finishing…' : `${percent}%${timeLeft}`}
      </span>
      <Button onClick={() => runAction('render.cancel')}>Cancel</Button>
      {minimized ? (
        <IconButton icon={Maximize2} label="Enlarge" onClick={enlargeRender} />
      ) : (
        <IconButton icon={Minimize2} label="Keep editing meanwhile" keys="Esc" onClick={putRenderAside} />
      )}
    </>
  )
}

const Finished = ({ entry }: { entry: GalleryEntry }) => (
  <>
    <span className="spacer truncate" role="status">
      Finished <span className="muted">· {describeEntry(entry)}</span>
    </span>
    <Button icon={ImageDown} onClick={() => void exportPicture(entry)}>
      Export…
    </Button>
    <Button onClick={putRenderAside}>Back to the scene</Button>
  </>
)
