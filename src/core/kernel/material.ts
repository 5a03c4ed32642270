import { Vec3 } from './vec'

/** In the order of KINDS in core/render/pack-materials.ts. */
export const enum Kind {
  Lambertian,
  Metal,
  Glass,
  Light,
}

let materials: usize = 0
let assignments: usize = 0

/** Written by core/render/pack-materials.ts in this order. */
@unmanaged
export class Material {
  /** What it reflects or, for a light, emits. */
  color: Vec3
  checkerColor: Vec3
  /** Of glass: what is left of white light after `1 / tintsPerUnit`, as a power of two. */
  logTint: Vec3
  kind: Kind
  exactFresnel: bool
  fuzz: f32
  /** Inside over outside. */
  ior: f32
  frost: f32
  coat: f32
  /** Zero for no checker. */
  squaresPerUnit: f32
  tintsPerUnit: f32

  @inline static at(index: i32): Material {
    return changetype<Material>(materials + index * offsetof<Material>())
  }

  @inline static indexOfSphere(sphere: i32): i32 {
    return load<i32>(assignments + sphere * 4)
  }

  @inline static ofSphere(sphere: i32): Material {
    return Material.at(Material.indexOfSphere(sphere))
  }
}

/** Says where each sphere's material index is. */
export function setAssignments(address: usize): void {
  assignments = address
}

export function setMaterials(address: usize): void {
  materials = address
}
