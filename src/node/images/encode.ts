import { extname } from 'node:path'
import { PNG } from 'pngjs'
import { filmToDisplay } from '../../core/render/display'
import { areaOf, forEachRun, type Film } from '../../core/render/film'
import type { Finish } from '../../core/scene/types'

const ENCODERS = { png: encodePng, ppm: encodePpm, pfm: encodePfm }

export type ImageFormat = keyof typeof ENCODERS
export const IMAGE_FORMATS = Object.keys(ENCODERS) as ImageFormat[]

export const formatOfPath = (path: string): ImageFormat | undefined =>
  IMAGE_FORMATS.find((format) => extname(path).toLowerCase() === `.${format}`)

export const encodeImage = async (film: Film, finish: Finish, format: ImageFormat): Promise<Uint8Array> =>
  ENCODERS[format](film, finish)

async function encodePng(film: Film, finish: Finish): Promise<Buffer> {
  // Paeth suits smooth pictures, and spares trying every filter on every row.
  const png = new PNG({ filterType: 4, deflateLevel: 6 })
  Object.assign(png, { width: film.width, height: film.height, data: Buffer.from(filmToDisplay(film, finish).buffer) })
  const chunks: Buffer[] = []
  await new Promise((resolve, reject) => {
    png
      .on('data', (chunk: Buffer) => chunks.push(chunk))
      .on('end', resolve)
      .on('error', reject)
      .pack()
  })
  return Buffer.concat(chunks)
}

function encodePpm(film: Film, finish: Finish): Buffer {
  const rgb = filmToDisplay(film, finish).filter((_, index) => index % 4 !== 3)
  return Buffer.concat([Buffer.from(`P6\n${film.width} ${film.height}\n255\n`), rgb])
}

/** Linear radiance as traced: little-endian, with rows from the bottom. */
function encodePfm(film: Film): Buffer {
  const header = `PF\n${film.width} ${film.height}\n-1.0\n`
  const file = Buffer.alloc(header.length + 12 * areaOf(film))
  file.write(header)
  const body = new DataView(file.buffer, file.byteOffset + header.length)
  forEachRun(film, (colors, x, y) => {
    let at = 12 * ((film.height - 1 - y) * film.width + x)
    for (let i = 0; i < colors.length; i += 4) {
      for (let c = i; c < i + 3; c++, at += 4) body.setFloat32(at, colors[c], true)
    }
  })
  return file
}
