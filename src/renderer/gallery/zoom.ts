interface Size {
  readonly width: number
  readonly height: number
}

/** How a picture lies in a frame. Places are in CSS pixels from the frame's middle. */
export interface Zoom {
  /** CSS pixels for each of the picture's. */
  readonly scale: number
  /** Where the picture's middle is. */
  readonly x: number
  readonly y: number
}

const MOST_SCALE = 32

export const fitted = (picture: Size, frame: Size): Zoom => ({
  scale: Math.min(MOST_SCALE, frame.width / picture.width, frame.height / picture.height),
  x: 0,
  y: 0,
})

/** A picture stays centred along a side on which it is smaller than the frame, and leaves no gap along another. */
export function keptInFrame({ scale, x, y }: Zoom, picture: Size, frame: Size): Zoom {
  const within = (place: number, surplus: number) =>
    Math.sign(place) * Math.min(Math.abs(place), Math.max(0, surplus) / 2)
  return {
    scale,
    x: within(x, scale * picture.width - frame.width),
    y: within(y, scale * picture.height - frame.height),
  }
}

/** Changes the scale, and holds still the part of the picture that is at `pivot`. */
export function scaledAbout(zoom: Zoom, wanted: number, pivot: { x: number; y: number }): Zoom {
  const scale = Math.min(MOST_SCALE, wanted)
  const growth = scale / zoom.scale
  return { scale, x: pivot.x + growth * (zoom.x - pivot.x), y: pivot.y + growth * (zoom.y - pivot.y) }
}
