import type { ExportChoices } from '../../core/image-formats'
import { filmToDeepDisplay, toDisplay } from '../../core/render/display'
import type { Film } from '../../core/render/film'
import type { Scene } from '../../core/scene/types'
import { mapBands, type Look, type Picture } from './picture'
import { encodePng } from './png'
import { sceneChunks } from './png-scene'

/** The file of a picture, in pieces. A PNG carries `scene`, if given. The less usual encoders are loaded only when needed. */
export async function* encodeImage(
  picture: Picture,
  finish: Look,
  { format, bitDepth }: Omit<ExportChoices, 'embedScene'>,
  scene?: Scene,
): AsyncGenerator<Uint8Array> {
  const { width, height } = picture
  const alpha = finish.transparent === true
  switch (format) {
    case 'png': {
      const chunks = scene ? await sceneChunks(scene) : []
      const bands = mapBands(picture, (colors) =>
        bitDepth === 16 ? filmToDeepDisplay(asOneRow(colors), finish) : toDisplay(colors, finish),
      )
      return yield* encodePng({ width, height, bitDepth, alpha }, bands, chunks)
    }
    case 'jpeg':
      return yield* (await import('./jpeg')).encodeJpeg(picture, finish)
    case 'exr':
      return yield* (await import('./exr')).encodeExr(picture, alpha)
    case 'ppm':
      return yield* (await import('./portable')).encodePpm(picture, finish)
    case 'pfm':
      return yield* (await import('./portable')).encodePfm(picture)
  }
}

function asOneRow(data: Float32Array): Film {
  const size = { width: data.length / 4, height: 1 }
  return { ...size, tiles: [{ x: 0, y: 0, ...size, samples: 1, data }] }
}

/** The scene that gives a picture's pixels again, when a clock or the user may have ended it early. */
export const sceneAsTraced = (scene: Scene, samples: number): Scene => ({
  ...scene,
  render: { ...scene.render, samples: Math.max(1, samples), timeLimit: undefined },
})
