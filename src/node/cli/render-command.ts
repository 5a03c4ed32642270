import { InvalidArgumentError, type Command } from 'commander'
import { version } from '../../../package.json'
import { formatOfPath } from '../../core/image-formats'
import { InputError } from '../../core/input-error'
import { check } from '../../core/project/parse'
import { renderSchema } from '../../core/project/schema'
import { renderScene } from '../../core/render/render'
import { filmOfShare, type Share } from '../../core/render/share'
import { LIMITS } from '../../core/scene/limits'
import type { RenderSettings, Scene } from '../../core/scene/types'
import { checkWritable } from '../atomic-file'
import { locateImage } from '../environment/paths'
import { readEnvironmentFile } from '../environment/read'
import { readSceneFile } from '../scene-file'
import { decimal, given, IMAGE_ENDINGS, wholeNumber } from './options'
import { addPictureOptions, withFinish, writePicture, type PictureOptions } from './picture-output'
import { createProgressBar } from './progress-bar'
import { createThreadPool } from './thread-pool'

interface Options extends Partial<RenderSettings>, PictureOptions {
  readonly part?: Share
}

export function addRenderCommand(program: Command): void {
  const command = program
    .command('render')
    .summary('Trace a scene file into a picture.')
    .description("Trace a scene file into a picture. Options replace the scene's own settings.")
    .argument('<scene>', 'an .orbray file, or a PNG that carries its scene')
    .requiredOption('-o, --output <file>', `the picture to write: ${IMAGE_ENDINGS}`)
    .option('--width <pixels>', "the picture's width", wholeNumber(1, LIMITS.imageSide))
    .option('--height <pixels>', "the picture's height", wholeNumber(1, LIMITS.imageSide))
    .option('--samples <count>', 'paths per pixel; more give less noise', wholeNumber(1, LIMITS.samples))
    .option('--seed <number>', 'picks another pattern of noise', wholeNumber(0, LIMITS.seed))
    .option('--noise-level <levels>', 'stop at this noise, out of 255; --samples is then the most', decimal(0.01, 255))
    .option('--time-limit <seconds>', 'stop adding samples after this long', decimal(0.01, 1e9))
    .option('--transparent', 'leave out the sky behind the spheres')
    .option('--part <K/N>', 'trace share K of N into a .part file, for "orbray merge"', parseShare)
    .hook('preAction', checkOutputEnding)
  addPictureOptions(command).action(render)
}

function parseShare(text: string): Share {
  const [index, count] = /^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : []
  if (index >= 1 && index <= count && count <= LIMITS.parts) return { index, count }
  throw new InvalidArgumentError(`It must be like 3/8, with K from 1 to N, and N at most ${LIMITS.parts}.`)
}

function checkOutputEnding(command: Command): void {
  const { output, part } = command.opts<Options>()
  if (part && formatOfPath(output)) command.error('error: a part is not a picture; give it a name like 1.part')
  if (!part && !formatOfPath(output)) command.error(`error: the output must end in one of ${IMAGE_ENDINGS}`)
}

function withOptions(scene: Scene, options: Options): Scene {
  const { width, height, samples, seed, noiseLevel, timeLimit, transparent } = options
  const settings = { ...scene.render, ...given({ width, height, samples, seed, noiseLevel, timeLimit, transparent }) }
  return { ...withFinish(scene, options), render: check(renderSchema, settings, ['render']) }
}

async function render(path: string, options: Options): Promise<void> {
  const { output, part } = options
  // The threads start while the file is read.
  const pool = createThreadPool(options.workers)
  const bar = createProgressBar()
  try {
    const { scene: saved, warnings } = await readSceneFile(path)
    for (const warning of warnings) console.error(`orbray: warning: ${path}: ${warning}`)
    const scene = withOptions(saved, options)
    const { width, height, timeLimit } = scene.render
    if (part && timeLimit) throw new InputError('render.timeLimit: parts would stop at different samples; remove it')
    await checkWritable(output)
    const { sky } = scene
    const environment = sky.type === 'image' ? await readEnvironmentFile(locateImage(path, sky.path)) : undefined
    const blank = part && filmOfShare(width, height, part)
    const film = await renderScene(pool, scene, { film: blank, environment, onProgress: bar.update })
    if (part) await (await import('../render-parts')).writePart(output, { scene, film, environment }, part, version)
    else await writePicture(options, { pool, scene, film, environment })
  } finally {
    bar.clear()
    pool.close()
  }
}
