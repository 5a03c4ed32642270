import type { EnvironmentMap } from '../../core/environment/map'
import { InputError } from '../../core/input-error'
import { readUserFile, withPathInErrors } from '../user-file'

/** Reads an equirectangular .hdr or .exr file. It keeps its thread busy, for seconds if the picture is large. */
export async function readEnvironmentFile(path: string): Promise<EnvironmentMap> {
  const bytes = await readUserFile(path)
  const start = bytes.toString('latin1', 0, 4)
  // A scene with no image should not wait for the decoders to load.
  let decode: (bytes: Buffer) => EnvironmentMap
  if (start.startsWith('#?')) decode = (await import('./radiance')).decodeRadiance
  else if (start === 'v/1\x01') decode = (await import('./exr')).decodeExr
  else throw new InputError(`${path}: the file is not a Radiance (.hdr) or OpenEXR (.exr) image`)
  return withPathInErrors(path, () => decode(bytes))
}
