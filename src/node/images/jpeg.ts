import { encode } from 'jpeg-js'
import type { Size } from './picture'

const QUALITY = 92

export interface RgbaImage extends Size {
  readonly data: Uint8Array<ArrayBuffer>
}

/** Keeps its thread busy, for seconds if the picture is large. */
export const compressJpeg = (image: RgbaImage): Uint8Array => encode(image, QUALITY).data
