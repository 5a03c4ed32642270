import type { Scene } from '../../core/scene/types'
import { Preview } from './preview/preview'
import type { View } from './view'

/** What lies under the overlay. */
export class Picture {
  private readonly canvas = document.createElement('canvas')
  private readonly preview = new Preview(this.canvas)
  private shown?: { scene: Scene; view: View }

  constructor(private readonly host: HTMLElement) {
    host.append(this.canvas)
    this.preview.onDraw = (done) => (host.dataset.picture = done ? 'done' : 'rough')
  }

  show(scene: Scene, view: View, _wantsLive: boolean): void {
    if (this.shown?.scene === scene && this.shown.view === view) return
    this.shown = { scene, view }
    this.host.dataset.picture = 'stale'
    this.preview.show(scene, view)
  }

  dispose(): void {
    this.preview.dispose()
    this.canvas.remove()
  }
}
