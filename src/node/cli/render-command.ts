import { availableParallelism } from 'node:os'
import { Option, type Command } from 'commander'
import { check } from '../../core/project/parse'
import { renderSchema } from '../../core/project/schema'
import { renderScene } from '../../core/render/render'
import { LIMITS } from '../../core/scene/limits'
import { VIEW_TRANSFORMS, type Finish, type RenderSettings } from '../../core/scene/types'
import { locateImage } from '../environment/paths'
import { readEnvironmentFile } from '../environment/read'
import { readSceneFile } from '../scene-file'
import { checkWritable, decimal, IMAGE_ENDINGS, imagePath, wholeNumber } from './options'
import { addPictureOptions, writePicture, type PictureOptions } from './picture-output'
import { createProgressBar } from './progress-bar'
import { createThreadPool } from './thread-pool'

interface Options extends Partial<RenderSettings>, Partial<Finish>, PictureOptions {
  readonly workers?: number
}

const MOST_WORKERS = 1024

export function addRenderCommand(program: Command): void {
  const command = program
    .command('render')
    .description("Trace a scene file into a picture. Options replace the scene's own settings.")
    .argument('<scene>', 'an .orbray file, or a PNG that carries its scene')
    .requiredOption('-o, --output <file>', `the picture to write: ${IMAGE_ENDINGS}`, imagePath)
    .option('--width <pixels>', "the picture's width", wholeNumber(1, LIMITS.imageSide))
    .option('--height <pixels>', "the picture's height", wholeNumber(1, LIMITS.imageSide))
    .option('--samples <count>', 'paths per pixel; more give less noise', wholeNumber(1, LIMITS.samples))
    .option('--seed <number>', 'picks another pattern of noise', wholeNumber(0, LIMITS.seed))
    .option('--noise-level <levels>', 'stop at this noise, out of 255; --samples is then the most', decimal(0.01, 255))
    .option('--time-limit <seconds>', 'stop adding samples after this long', decimal(0.01, 1e9))
    .option('--transparent', 'leave out the sky behind the spheres')
    .option('--exposure <stops>', 'brighten or darken; each stop doubles', decimal(-LIMITS.exposure, LIMITS.exposure))
    .addOption(new Option('--view-transform <name>', 'how light becomes colour').choices(VIEW_TRANSFORMS))
    .option('--denoise', 'smooth away the noise that is left')
    .option('--no-denoise', 'keep the noise')
  addPictureOptions(command)
    .option('--workers <count>', 'threads to trace on (default: one per core)', wholeNumber(1, MOST_WORKERS))
    .action(render)
}

async function render(
  path: string,
  { output, bitDepth, embedScene, workers = availableParallelism(), ...overrides }: Options,
): Promise<void> {
  const { exposure, viewTransform, denoise, ...renderOverrides } = overrides
  // The threads start while the file is read.
  const pool = createThreadPool(workers)
  const bar = createProgressBar()
  try {
    const { scene: saved, warnings } = await readSceneFile(path)
    for (const warning of warnings) console.error(`orbray: warning: ${path}: ${warning}`)
    const finish = {
      exposure: exposure ?? saved.finish.exposure,
      viewTransform: viewTransform ?? saved.finish.viewTransform,
      denoise: denoise ?? saved.finish.denoise,
    }
    const scene = { ...saved, finish, render: check(renderSchema, { ...saved.render, ...renderOverrides }, ['render']) }
    await checkWritable(output)
    const { sky } = scene
    const environment = sky.type === 'image' ? await readEnvironmentFile(locateImage(path, sky.path)) : undefined
    const film = await renderScene(pool, scene, { environment, onProgress: bar.update })
    await writePicture({ output, bitDepth, embedScene }, { pool, scene, film, environment })
  } finally {
    bar.clear()
    pool.close()
  }
}
