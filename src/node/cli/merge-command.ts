import type { Command } from 'commander'
import { checkWritable } from '../atomic-file'
import { checkNotAnInput } from '../user-file'
import { IMAGE_ENDINGS, imagePath } from './options'
import { addPictureOptions, withFinish, writePicture, type PictureOptions } from './picture-output'
import { createThreadPool } from './thread-pool'

export function addMergeCommand(program: Command): void {
  const command = program
    .command('merge')
    .summary('Join the parts of a render into a picture.')
    .description('Join the parts that "orbray render --part" wrote into the picture that one render would give.')
    .argument('<parts...>', 'every part, in any order')
    .requiredOption('-o, --output <file>', `the picture to write: ${IMAGE_ENDINGS}`, imagePath)
  addPictureOptions(command).action(merge)
}

async function merge(paths: string[], options: PictureOptions): Promise<void> {
  await checkNotAnInput(options.output, paths)
  await checkWritable(options.output)
  const traced = await (await import('../render-parts')).readParts(paths)
  const scene = withFinish(traced.scene, options)
  const pool = createThreadPool(scene.finish.denoise ? traced.film.tiles.length : 0, options.workers)
  try {
    await writePicture(options, { ...traced, pool, scene })
  } finally {
    pool.close()
  }
}
