import { availableParallelism } from 'node:os'
import type { Command } from 'commander'
import { check } from '../../core/project/parse'
import { renderSchema } from '../../core/project/schema'
import { renderScene } from '../../core/render/render'
import { LIMITS } from '../../core/scene/limits'
import type { RenderSettings } from '../../core/scene/types'
import { writeAtomically } from '../atomic-file'
import { encodeImage, formatOfPath } from '../images/encode'
import { readSceneFile } from '../scene-file'
import { checkWritable, IMAGE_ENDINGS, imagePath, wholeNumber } from './options'
import { createProgressBar } from './progress-bar'
import { createThreadPool } from './thread-pool'

interface Options extends Partial<RenderSettings> {
  readonly output: string
  readonly workers?: number
}

const MOST_WORKERS = 1024

export function addRenderCommand(program: Command): void {
  program
    .command('render')
    .description("Trace a scene file into a picture. Options replace the scene's own settings.")
    .argument('<scene>', 'an .orbray file')
    .requiredOption('-o, --output <file>', `the picture to write: ${IMAGE_ENDINGS}`, imagePath)
    .option('--width <pixels>', "the picture's width", wholeNumber(1, LIMITS.imageSide))
    .option('--height <pixels>', "the picture's height", wholeNumber(1, LIMITS.imageSide))
    .option('--samples <count>', 'paths per pixel; more give less noise', wholeNumber(1, LIMITS.samples))
    .option('--seed <number>', 'picks another pattern of noise', wholeNumber(0, LIMITS.seed))
    .option('--workers <count>', 'threads to trace on (default: one per core)', wholeNumber(1, MOST_WORKERS))
    .action(render)
}

async function render(
  path: string,
  { output, workers = availableParallelism(), ...overrides }: Options,
): Promise<void> {
  // The threads start while the file is read.
  const pool = createThreadPool(workers)
  const bar = createProgressBar()
  try {
    const { scene, warnings } = await readSceneFile(path)
    for (const warning of warnings) console.error(`orbray: warning: ${path}: ${warning}`)
    const settings = check(renderSchema, { ...scene.render, ...overrides }, ['render'])
    await checkWritable(output)
    const film = await renderScene(pool, { ...scene, render: settings }, { onProgress: bar.update })
    await writeAtomically(output, await encodeImage(film, formatOfPath(output)!))
  } finally {
    bar.clear()
    pool.close()
  }
}
