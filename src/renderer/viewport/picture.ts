import { environmentOf } from '../../core/environment/of-sky'
import type { Scene } from '../../core/scene/types'
import { notify } from '../state/notices'
import { LiveTracer } from '../tracing/live-tracer'
import { Preview } from './preview/preview'
import { useViewport } from './store'
import type { View } from './view'

/**
 * What lies under the overlay: the preview or the live view. The host's `data-picture` tells how far the picture of the
 * latest change has come: `stale`, `rough` or `done`.
 */
export class Picture {
  private readonly previewCanvas = document.createElement('canvas')
  private readonly liveCanvas = document.createElement('canvas')
  private readonly tracer = new LiveTracer(this.liveCanvas)
  private readonly preview?: Preview
  private shown?: { scene: Scene; view: View; live: boolean }
  private tracedView = 0

  constructor(private readonly host: HTMLElement) {
    this.liveCanvas.hidden = true
    host.append(this.previewCanvas, this.liveCanvas)
    this.tracer.onFrame = ({ view, done }) => {
      if (!this.shown?.live) return
      this.reveal(this.liveCanvas)
      if (view === this.tracedView) this.report(done ? 'done' : 'rough')
    }
    try {
      this.preview = new Preview(this.previewCanvas)
      this.preview.onLoss = () => {
        // The browser would paint it white.
        this.previewCanvas.hidden = true
        if (!this.shown?.live) this.report('stale')
      }
      this.preview.onDraw = (done) => {
        this.reveal(this.previewCanvas)
        this.report(done ? 'done' : 'rough')
      }
    } catch {
      notify('warning', 'WebGL is not available, so the viewport shows the live view only.')
      useViewport.setState({ live: true })
    }
  }

  show(scene: Scene, view: View, wantsLive: boolean): void {
    const { shown, preview } = this
    const live = wantsLive || !preview
    if (shown?.scene === scene && shown.view === view && shown.live === live) return
    this.shown = { scene, view, live }
    this.report('stale')
    this.host.toggleAttribute('data-transparent', scene.render.transparent ?? false)
    if (live) {
      preview?.stop()
      const [width, height] = [view.size.width, view.size.height].map((side) => Math.ceil(side * devicePixelRatio))
      this.tracedView = this.tracer.show(scene, view.wideCamera, width, height)
    } else {
      if (shown?.live) this.tracer.stop()
      preview.show({ scene, environment: environmentOf(scene.sky) }, view)
    }
  }

  dispose(): void {
    this.tracer.stop()
    this.preview?.dispose()
    this.previewCanvas.remove()
    this.liveCanvas.remove()
  }

  /** The other picture stays until this one has something to show, so a switch never flashes. */
  private reveal(canvas: HTMLCanvasElement): void {
    for (const each of [this.previewCanvas, this.liveCanvas]) each.toggleAttribute('hidden', each !== canvas)
  }

  private report(progress: 'stale' | 'rough' | 'done'): void {
    this.host.dataset.picture = progress
  }
}
