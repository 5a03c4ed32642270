// A PNG carries its scene as the text of a scene file, in a compressed text chunk.
import { win32 } from 'node:path'
import { promisify } from 'node:util'
import { constants, crc32, createInflate, deflate, inflate } from 'node:zlib'
import { InputError } from '../../core/input-error'
import { serializeScene } from '../../core/project/serialize'
import { LIMITS } from '../../core/scene/limits'
import type { Scene } from '../../core/scene/types'
import { PNG_SIGNATURE, pngChunk } from './png'

const KEYWORD = Buffer.from('Orbray scene\0', 'latin1')
/** Compressed, by deflate, with no language and no translated keyword. */
const TEXT_OPTIONS = Uint8Array.of(1, 0, 0, 0)
/** Orbray writes the first. A program that edits the picture may turn it into one of the others. */
const TEXT_CHUNKS = new Set(['iTXt', 'zTXt', 'tEXt'].map((type) => Buffer.from(type).readUInt32BE()))

/** Pictures get passed around, so a sky's image is named without its folders. */
export async function sceneChunk(scene: Scene): Promise<Buffer> {
  // Windows' rules split at either kind of slash.
  const sky = scene.sky.type === 'image' ? { ...scene.sky, path: win32.basename(scene.sky.path) } : scene.sky
  const packed = await promisify(deflate)(serializeScene({ ...scene, sky }))
  return pngChunk('iTXt', Buffer.concat([KEYWORD, TEXT_OPTIONS, packed]))
}

/** The bytes of the scene file inside a PNG. The pixels are not decoded, so their size does not matter. */
export async function sceneInPng(png: Buffer): Promise<Buffer> {
  const { type, content } = findSceneChunk(png)
  if (type === 'tEXt') return content
  if (type === 'zTXt') return unpack(content.subarray(1))
  const text = content.subarray(content.indexOf(0, content.indexOf(0, 2) + 1) + 1)
  return content[0] ? unpack(text) : text
}

const damaged = () => new InputError('the scene inside the picture is damaged')

function findSceneChunk(png: Buffer): { type: string; content: Buffer } {
  if (!png.subarray(0, 8).equals(PNG_SIGNATURE)) throw new InputError('the file is not a PNG picture')
  let at = 8
  for (let end; at + 12 <= png.length && (end = at + 8 + png.readUInt32BE(at)) + 4 <= png.length; at = end + 4) {
    const text = at + 8 + KEYWORD.length
    if (text > end || !TEXT_CHUNKS.has(png.readUInt32BE(at + 4)) || KEYWORD.compare(png, at + 8, text) !== 0) continue
    if (crc32(png.subarray(at + 4, end)) !== png.readUInt32BE(end)) throw damaged()
    return { type: png.toString('latin1', at + 4, at + 8), content: png.subarray(text, end) }
  }
  if (png.toString('latin1', at - 8, at - 4) !== 'IEND') throw new InputError('the picture is cut short or damaged')
  throw new InputError(
    'the picture holds no scene; only a PNG that Orbray exported with its scene does, and other programs may remove it',
  )
}

/** Measures before it keeps anything, so that a small file cannot fill the memory only to be refused. */
async function unpack(packed: Buffer): Promise<Buffer> {
  let size = 0
  try {
    for await (const piece of createInflate({ chunkSize: 2 ** 18 }).end(packed)) {
      if ((size += (piece as Buffer).length) > LIMITS.fileBytes) break
    }
  } catch {
    throw damaged()
  }
  if (size <= LIMITS.fileBytes) return promisify(inflate)(packed, { chunkSize: Math.max(size, constants.Z_MIN_CHUNK) })
  throw new InputError(`the scene inside the picture is over the limit of ${LIMITS.fileBytes / 1e6} MB`)
}
