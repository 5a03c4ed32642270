import type { LiveFrame } from '../../core/render/live-session'
import { ChangePacker, viewOf } from '../../core/render/pack'
import type { Camera, Scene } from '../../core/scene/types'
import { onEvent, reportFailure, request } from '../desktop/bridge'
import { notify } from '../state/notices'
import { paint } from './paint'

/** The live view stops here even if the render would go on, so that the processor soon comes to rest. */
const MOST_SAMPLES = 64

let lastView = 0

/** Paints the tracers' frames of a scene on a canvas. One can be showing at a time. */
export class LiveTracer {
  /** Called after a frame has been painted. */
  onFrame?: (frame: Pick<LiveFrame, 'view' | 'samples' | 'done'>) => void
  private link?: { packer: ChangePacker; stops: (() => void)[] }
  private wanted?: { scene: Scene; camera: Camera; width: number; height: number; view: number }
  private sending = false

  constructor(private readonly canvas: HTMLCanvasElement) {}

  /** Asks for a view, and returns the number that its frames will carry. */
  show(scene: Scene, camera: Camera, width: number, height: number): number {
    const view = ++lastView
    this.link ??= {
      packer: new ChangePacker(),
      stops: [
        onEvent('liveFrame', (frame) => frame.view >= view && this.receive(frame)),
        onEvent('liveFailed', (message) => notify('error', message)),
      ],
    }
    this.wanted = {
      scene,
      camera,
      width: Math.max(1, Math.round(width)),
      height: Math.max(1, Math.round(height)),
      view,
    }
    if (!this.sending) void reportFailure(this.send())
    return view
  }

  stop(): void {
    if (!this.link) return
    for (const stop of this.link.stops) stop()
    this.link = this.wanted = undefined
    void reportFailure(request('stopLive'))
  }

  /** One request is under way at a time, so that the views asked for meanwhile are not even packed. */
  private async send(): Promise<void> {
    this.sending = true
    try {
      while (this.wanted && this.link) {
        const { scene, camera, width, height, view } = this.wanted
        this.wanted = undefined
        const changes = this.link.packer.pack(scene, { ...viewOf(scene), camera, width, height })
        await request('showLive', {
          view,
          changes,
          samples: Math.min(scene.render.samples, MOST_SAMPLES),
          finish: scene.finish,
        })
      }
    } catch (error) {
      // What the packer takes for sent may not have arrived.
      if (this.link) this.link.packer = new ChangePacker()
      throw error
    } finally {
      this.sending = false
    }
  }

  private receive(frame: LiveFrame): void {
    paint(this.canvas, frame.rgba, frame.width, frame.height)
    this.onFrame?.(frame)
  }
}
