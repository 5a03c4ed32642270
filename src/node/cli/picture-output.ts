import { Option, type Command } from 'commander'
import type { EnvironmentMap } from '../../core/environment/map'
import { formatOfPath } from '../../core/image-formats'
import { samplesOf, type Film } from '../../core/render/film'
import type { TracerPool } from '../../core/render/pool'
import { LIMITS } from '../../core/scene/limits'
import { VIEW_TRANSFORMS, type Finish, type Scene } from '../../core/scene/types'
import { streamAtomically } from '../atomic-file'
import { denoisedPicture } from '../images/denoised'
import { encodeImage, sceneAsTraced } from '../images/encode'
import { pictureOfFilm } from '../images/picture'
import { decimal, given, wholeNumber } from './options'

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
  { pool, scene, film, environment }: { pool: TracerPool; scene: Scene; film: Film; environment?: EnvironmentMap },
): Promise<void> {
  const picture = scene.finish.denoise ? denoisedPicture(pool, scene, film, { environment }) : pictureOfFilm(film)
  const choices = { format: formatOfPath(output)!, bitDepth: bitDepth === '16' ? 16 : 8, embedScene } as const
  return streamAtomically(output, encodeImage(picture, sceneAsTraced(scene, samplesOf(film)), choices))
}
