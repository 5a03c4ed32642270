/** A finished render. */
export interface GalleryEntry {
  /** The name of its folder. */
  readonly id: string
  readonly name: string
  /** In ISO 8601. */
  readonly finishedAt: string
  readonly seconds: number
  readonly width: number
  readonly height: number
  readonly samples: number
}

export const GALLERY_IMAGES = ['picture.png', 'thumbnail.png'] as const
export type GalleryImage = (typeof GALLERY_IMAGES)[number]
