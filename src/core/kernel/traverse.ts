// Finds the nearest hit of many rays at once.
//
// One ray's walk through a tree is a chain of loads and of branches that the processor cannot predict. So the rays
// take turns, one step each, and a step has no branch: it sorts a node's children onto the ray's stack and files the
// ray under the kind of node that is now on top. The processor then overlaps the steps of neighbouring rays.
//
// A stack entry is a link in its low bits and, above them, the leading bits of the distance to the node's box.
// Entries therefore sort by distance as plain integers. Zero marks the bottom of the stack.
import { Branch, BRANCH, Quad, LEAF, PADDING, ROOT_LINK, Tree } from './bvh'
import { allocateQueue, Path } from './path'
import { Ray } from './ray'
import { Lanes, Vec } from './vec'

const atBranch = allocateQueue()
const atLeaf = allocateQueue()
const withCandidates = allocateQueue()
/** V8 builds a vector constant anew on each turn of a loop, which costs more than a load. */
const constants = memory.data(32, 16)

/** Replaces the branch on top of each path's stack with the children that the ray meets, nearest on top. */
function stepBranches(end: usize): void {
  const records = Tree.records
  const linkMask = Tree.linkMask
  v128.store(constants, i32x4.splat(linkMask))
  v128.store(constants, f32x4.splat(1 - PADDING), 16)
  for (let cursor = atBranch; cursor < end; cursor += 4) {
    const at = load<usize>(cursor)
    const path = changetype<Path>(at)
    const top = path.top
    const branch = changetype<Branch>(Tree.recordAt(records, load<u32>(top) & linkMask))

    // On each axis, the ray is inside the slab within `span` of the distance at which it passes the middle.
    const toX = f32x4.sub(branch.x, v128.load32_splat(at, offsetof<Path>('treeOrigin')))
    const toY = f32x4.sub(branch.y, v128.load32_splat(at, offsetof<Path>('treeOrigin') + 4))
    const toZ = f32x4.sub(branch.z, v128.load32_splat(at, offsetof<Path>('treeOrigin') + 8))
    const middleX = f32x4.mul(toX, v128.load32_splat(at, offsetof<Path>('inverse')))
    const middleY = f32x4.mul(toY, v128.load32_splat(at, offsetof<Path>('inverse') + 4))
    const middleZ = f32x4.mul(toZ, v128.load32_splat(at, offsetof<Path>('inverse') + 8))
    const spanX = f32x4.mul(branch.halfX, v128.load32_splat(at, offsetof<Path>('absInverse')))
    const spanY = f32x4.mul(branch.halfY, v128.load32_splat(at, offsetof<Path>('absInverse') + 4))
    const spanZ = f32x4.mul(branch.halfZ, v128.load32_splat(at, offsetof<Path>('absInverse') + 8))
    const enter = Lanes.max3(f32x4.sub(middleX, spanX), f32x4.sub(middleY, spanY), f32x4.sub(middleZ, spanZ))
    const leave = Lanes.min3(f32x4.add(middleX, spanX), f32x4.add(middleY, spanY), f32x4.add(middleZ, spanZ))
    const near = i32x4.max_s(f32x4.mul(enter, v128.load(constants, 16)), Vec.zero())
    const met = f32x4.le(near, f32x4.pmin(leave, v128.load32_splat(at, offsetof<Path>('treeDistance'))))

    const entries = v128.or(v128.andnot(i32x4.add(near, near), v128.load(constants)), branch.links)
    v128.store(top, Lanes.sortDown(v128.and(entries, met)))
    path.top = top + popcnt(i32x4.bitmask(met)) * 4 - 4
  }
}

/** Pops the leaf on top of each path's stack, and returns the end of the queue of paths that may hit something. */
function stepLeaves(end: usize): usize {
  const records = Tree.records
  const linkMask = Tree.linkMask
  for (let cursor = atLeaf; cursor < end; cursor += 4) {
    const path = load<Path>(cursor)
    const top = path.top
    const leaf = changetype<Quad>(Tree.recordAt(records, load<u32>(top) & linkMask))
    path.candidates = Ray.candidatesIn(leaf, path) | (Ray.candidatesIn(leaf.next, path) << 4)
    path.top = top - 4
  }
  let candidatesEnd = withCandidates
  for (let cursor = atLeaf; cursor < end; cursor += 4) {
    const path = load<Path>(cursor)
    store<Path>(candidatesEnd, path)
    candidatesEnd += <usize>(path.candidates != 0) * 4
  }
  return candidatesEnd
}

function confirmCandidates(end: usize): void {
  const linkMask = Tree.linkMask
  for (let cursor = withCandidates; cursor < end; cursor += 4) {
    const path = load<Path>(cursor)
    const top = path.top
    Ray.confirm(path.candidates, changetype<Quad>(Tree.recordAt(Tree.records, load<u32>(top, 4) & linkMask)), path)

    // Drop the nodes that begin beyond the hit.
    const farthest = (reinterpret<u32>(path.treeDistance) << 1) | linkMask
    let kept = path.stack
    for (let from = kept + 4; from <= top; from += 4) {
      const entry = load<u32>(from)
      store<u32>(kept, entry, 4)
      kept += <usize>(entry <= farthest) * 4
    }
    path.top = kept
  }
}

/** Completes `hit` and `distance` of the launched paths in a queue. */
export function findNearestHits(start: usize, end: usize): void {
  let branchEnd = atBranch
  let leafEnd = atLeaf
  for (let cursor = start; cursor < end; cursor += 4, branchEnd += 4) {
    const path = load<Path>(cursor)
    path.absInverse = Ray.absInverse(path.direction)
    path.inverse = Ray.withSignsOf(path.direction, path.absInverse)
    store<u32>(path.stack, 0)
    store<u32>(path.stack, ROOT_LINK, 4)
    path.top = path.stack + 4
    store<Path>(branchEnd, path)
  }

  while (branchEnd > atBranch || leafEnd > atLeaf) {
    stepBranches(branchEnd)
    let stillAtBranch = atBranch
    for (let cursor = atBranch; cursor < branchEnd; cursor += 4) {
      const path = load<Path>(cursor)
      const entry = load<u32>(path.top)
      store<Path>(stillAtBranch, path)
      store<Path>(leafEnd, path)
      stillAtBranch += (entry & BRANCH) * 4
      leafEnd += (entry & LEAF) * 2
    }
    branchEnd = stillAtBranch

    confirmCandidates(stepLeaves(leafEnd))
    let stillAtLeaf = atLeaf
    for (let cursor = atLeaf; cursor < leafEnd; cursor += 4) {
      const path = load<Path>(cursor)
      const entry = load<u32>(path.top)
      store<Path>(branchEnd, path)
      store<Path>(stillAtLeaf, path)
      branchEnd += (entry & BRANCH) * 4
      stillAtLeaf += (entry & LEAF) * 2
    }
    leafEnd = stillAtLeaf
  }
}
