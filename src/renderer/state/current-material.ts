import { create } from 'zustand'
import { materialCalled } from '../../core/scene/material-lookup'
import { useEditor } from './editor'

/** The material picked in the materials pane, which new spheres get. With none, each gets a glaze of its own. */
export const useCurrentMaterial = create<{ id: string | undefined }>(() => ({ id: undefined }))

export const setCurrentMaterial = (id: string | undefined): void => useCurrentMaterial.setState({ id })

useEditor.subscribe(({ scene, documentId }, before) => {
  const { id } = useCurrentMaterial.getState()
  if (id === undefined) return
  const isGone = scene.materials !== before.scene.materials && !materialCalled(scene, id)
  if (isGone || documentId !== before.documentId) setCurrentMaterial(undefined)
})
