// The WebAssembly module's exports. core/render/kernel.ts is their only caller.
export { setTree, setTreeFrame } from './bvh'
export { buildTree, mostTreeBytes } from './bvh-build'
export { cameraAddress } from './camera'
export { setAssignments, setMaterial, setMaterialCount } from './material'
export * from './probe'
export { setSky } from './sky'
export { setSpheres } from './sphere'
export { setSampling, traceTile } from './tile'

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes)
}

export function release(address: usize): void {
  heap.free(address)
}
