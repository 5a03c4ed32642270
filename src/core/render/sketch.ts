import type { Finish } from '../scene/types'
import type { Session } from './backend'
import { areaOf, createFilm, type Size } from './film'
import { FilmTracer, type Patch } from './film-tracer'
import type { View } from './pack'
import { bundlePatches, type PatchBundle } from './patch-bundle'

/** A small picture of the whole frame, which is stretched over it until the tiles come. */
export interface Sketch extends Size {
  readonly patches: PatchBundle
}

/** These take about a tenth of a second on two slow cores. */
const [PIXELS, SAMPLES] = [15_000, 4]
const JOB_MILLISECONDS = 10

/** Nothing for a picture so small that its first round comes about as soon. */
export async function traceSketch(
  session: Session,
  view: View,
  finish: Finish,
  signal?: AbortSignal,
): Promise<Sketch | undefined> {
  const shrink = Math.sqrt(PIXELS / areaOf(view))
  if (shrink > 0.5) return undefined
  const [width, height] = [Math.ceil(view.width * shrink), Math.ceil(view.height * shrink)]
  const patches: Patch[] = []
  const preview = { finish, onPatch: (patch: Patch) => patches.push(patch) }
  await session.update({ view: { ...view, width, height } })
  try {
    await new FilmTracer(session, JOB_MILLISECONDS).traceRound(createFilm(width, height).tiles, SAMPLES, {
      signal,
      preview,
    })
  } finally {
    await session.update({ view })
  }
  return { width, height, patches: bundlePatches(patches) }
}
