import { Fresnel, MATERIAL_BYTES, MaterialRecord } from './records'

let materials: usize = 0
let assignments: usize = 0

/** Its fields are in core/render/layouts.ts. */
@unmanaged
export class Material extends MaterialRecord {
  @inline get exactFresnel(): bool {
    return this.fresnel == Fresnel.Exact
  }

  @inline static at(index: i32): Material {
    return changetype<Material>(materials + index * MATERIAL_BYTES)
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
