import { Option, type Command } from 'commander'
import { formatOfPath } from '../../core/image-formats'
import { samplesOf, type Film } from '../../core/render/film'
import type { Progress, SceneRenderer } from '../../core/render/render'
import { LIMITS } from '../../core/scene/limits'
import { VIEW_TRANSFORMS, type Finish, type Scene } from '../../core/scene/types'
import { streamAtomically } from '../atomic-file'
import { finishedPicture } from '../images/denoised'
import { encodeImage, sceneAsTraced } from '../images/encode'
import { rowsOfBand, type Picture } from '../images/picture'
import { sparingMemory } from '../service/memory'
import { decimal, given, wholeNumber } from './options'
import { createProgressBar } from './progress-bar'

export interface PictureOptions extends Partial<Finish> {
  readonly output: string
  readonly bitDepth?: '8' | '16'
  readonly embedScene: boolean
  readonly workers?: number
}

const MOST_WORKERS = 1024

export const addPictureOptions = (command: Command): Command =>
  command
    .option('--exposure <stops>', 'brighten or darken; each stop doubles', decimal(-LIMITS.exposure, LIMITS.exposure))
    .addOption(new Option('--view-transform <name>', 'how light becomes colour').choices(VIEW_TRANSFORMS))
    .option('--denoise', 'smooth away the noise that is left')
    .option('--no-denoise', 'keep the noise')
    .addOption(new Option('--bit-depth <bits>', 'bits per channel of a PNG (default: 8)').choices(['8', '16']))
    .option('--no-embed-scene', 'leave the scene out of a PNG')
    .option('--workers <count>', 'the most threads to work on (default: one per core)', wholeNumber(1, MOST_WORKERS))
    .hook('preAction', () => {
      const { output, bitDepth } = command.opts<PictureOptions>()
      if (bitDepth && formatOfPath(output) !== 'png') command.error('error: --bit-depth is only for a .png output')
    })

export const withFinish = (scene: Scene, { exposure, viewTransform, denoise }: PictureOptions): Scene => ({
  ...scene,
  finish: { ...scene.finish, ...given({ exposure, viewTransform, denoise }) },
})

/** Applies the scene's finish to its film, and writes the picture. */
export function writePicture(
  { output, bitDepth, embedScene }: PictureOptions,
  renderer: SceneRenderer,
  film: Film,
): Promise<void> {
  const { scene } = renderer
  const look = { ...scene.finish, transparent: scene.render.transparent }
  const choices = { format: formatOfPath(output)!, bitDepth: bitDepth === '16' ? 16 : 8 } as const
  const embedded = embedScene ? sceneAsTraced(scene, samplesOf(film)) : undefined
  const bar = createProgressBar('Denoising ')
  const finished = finishedPicture(renderer, film)
  const picture = scene.finish.denoise ? withProgress(finished, bar.update) : finished
  return sparingMemory(film, () => streamAtomically(output, encodeImage(picture, look, choices, embedded))).finally(
    bar.clear,
  )
}

function withProgress(picture: Picture, onProgress: (progress: Progress) => void): Picture {
  const start = performance.now()
  let rows = 0
  const band = async (top: number) => {
    const colors = await picture.band(top)
    const fraction = (rows += rowsOfBand(picture, top)) / picture.height
    onProgress({ fraction, secondsLeft: ((performance.now() - start) / 1000) * (1 / fraction - 1) })
    return colors
  }
  return { ...picture, band }
}
