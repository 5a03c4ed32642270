/** The first ending of each is the one that Orbray suggests. */
export const IMAGE_FORMATS = {
  png: { name: 'PNG', endings: ['png'] },
  jpeg: { name: 'JPEG', endings: ['jpg', 'jpeg'] },
  exr: { name: 'OpenEXR', endings: ['exr'] },
  ppm: { name: 'PPM', endings: ['ppm'] },
  pfm: { name: 'PFM', endings: ['pfm'] },
} as const

export type ImageFormat = keyof typeof IMAGE_FORMATS
export const IMAGE_FORMAT_KEYS = Object.keys(IMAGE_FORMATS) as ImageFormat[]

export const formatOfPath = (path: string): ImageFormat | undefined =>
  IMAGE_FORMAT_KEYS.find((format) =>
    IMAGE_FORMATS[format].endings.some((ending) => path.toLowerCase().endsWith(`.${ending}`)),
  )

export interface ExportChoices {
  readonly format: ImageFormat
  /** For PNG alone. */
  readonly bitDepth: 8 | 16
  /** For PNG alone. */
  readonly embedScene: boolean
}
