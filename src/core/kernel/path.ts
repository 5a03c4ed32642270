import { Vec3 } from './vec'

/** How many paths advance together. Their hot fields should fit the processor's cache. */
export const BATCH_PATHS = 256

export const NO_SPHERE = -1

/** One light path in flight, and the ray that is its current segment. */
@unmanaged
export class Path {
  // The ray in f32, in the tree's own coordinates. It only finds the spheres that are worth an exact test.
  treeOrigin: Vec3
  inverse: Vec3
  absInverse: Vec3
  treeDistance: f32
  /** Covers the rounding error of `treeOrigin`. */
  slack: f32
  /** The address of the top entry of this path's stack of tree nodes, which follows the path in memory. */
  top: usize
  /** The sphere that the ray leaves. */
  leaving: i32

  /** Unit length. */
  direction: Vec3

  // The ray in f64, in the scene's coordinates. It decides what is hit and where.
  originX: f64
  originY: f64
  originZ: f64
  directionX: f64
  directionY: f64
  directionZ: f64
  /** Hits nearer than this are rounding error, from a sphere that all but coincides with the one being left. */
  leastDistance: f64
  /** To the nearest hit found so far. */
  distance: f64

  /** The share of light that survives from here back to the camera. */
  throughput: Vec3
  /** Light gathered so far, with the pixel's coverage in the fourth lane. */
  radiance: v128
  pixelKey: v128
  /** The sphere of the nearest hit found so far. */
  hit: i32
  sampleSlot: i32
  /** A bit for each sphere of the leaf just visited that needs the exact test. */
  candidates: i32
  /** Per solid angle, of the scattering that chose this ray. Zero if light sampling could not have chosen it too. */
  density: f32

  // The surface that the ray leaves.
  normal: Vec3
  /** The direction in which the path came to it. */
  incoming: Vec3
  /** The throughput up to it, times its colour. */
  weight: Vec3
  /** The materials of the glass that the ray is inside, as medium.ts keeps them. */
  media: v128
  frontFace: bool

  // For a shadow ray.
  /** The address of the path that it lights. */
  owner: usize
  /** The lamp that it must reach, or no sphere for the sky. */
  goal: i32

  @inline static at(index: i32): Path {
    return changetype<Path>(paths + index * PATH_BYTES)
  }

  @inline static shadowAt(index: i32): Path {
    return Path.at(BATCH_PATHS + index)
  }

  @inline get stack(): usize {
    return changetype<usize>(this) + offsetof<Path>()
  }
}

/** Room for the stack of the deepest tree that bvh-build.ts makes. An odd count of cache lines avoids collisions. */
const PATH_BYTES = 11 * 64
const paths = (heap.alloc(2 * BATCH_PATHS * PATH_BYTES + 64) + 63) & ~63

/** A queue is a run of path addresses, with a spare one so that a path can be written before it is known to belong. */
export function allocateQueue(): usize {
  return heap.alloc((BATCH_PATHS + 1) * 4)
}
