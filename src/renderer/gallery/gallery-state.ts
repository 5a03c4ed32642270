import { ImageDown } from 'lucide-react'
import { create } from 'zustand'
import { APP_ORIGIN } from '../../core/desktop-api'
import { describeDuration } from '../../core/duration'
import type { GalleryEntry, GalleryImage } from '../../core/gallery-entry'
import { actionsDependOn, registerActions } from '../actions/registry'
import { reportFailure, request } from '../desktop/bridge'
import { notify } from '../state/notices'

interface GalleryState {
  /** Newest first. */
  readonly entries: readonly GalleryEntry[]
  /** The entry in the full-size view. */
  readonly viewed: GalleryEntry | null
}

export const useGallery = create<GalleryState>(() => ({ entries: [], viewed: null }))

export const imageUrl = ({ id }: GalleryEntry, image: GalleryImage): string => `${APP_ORIGIN}/gallery/${id}/${image}`

export const describeEntry = ({ width, height, samples, seconds }: GalleryEntry): string =>
  `${width} × ${height} · ${samples} ${samples === 1 ? 'sample' : 'samples'} · ${describeDuration(seconds)}`

export const viewPicture = (viewed: GalleryEntry | null): void => useGallery.setState({ viewed })

export function addToGallery(entry: GalleryEntry): void {
  useGallery.setState(({ entries }) => ({ entries: [entry, ...entries.filter(({ id }) => id !== entry.id)] }))
}

export function exportPicture({ id }: GalleryEntry): Promise<void> {
  return reportFailure(request('exportPicture', id).then((path) => path && notify('info', `Exported ${path}`)))
}

export function deletePicture(entry: GalleryEntry): Promise<void> {
  return reportFailure(request('deletePicture', entry.id).then((deleted) => deleted && forget(entry)))
}

function forget(entry: GalleryEntry): void {
  useGallery.setState(({ entries, viewed }) => {
    const rest = entries.filter((other) => other !== entry)
    const neighbour = rest.at(entries.indexOf(entry)) ?? rest.at(-1) ?? null
    return { entries: rest, viewed: viewed === entry ? neighbour : viewed }
  })
}

async function loadGallery(): Promise<void> {
  const { entries: stored, faults } = await request('listGallery')
  // A quick render may have finished meanwhile.
  useGallery.setState(({ entries }) => ({
    entries: [...entries, ...stored.filter(({ id }) => !entries.some((entry) => entry.id === id))],
  }))
  if (faults.length === 0) return
  const subject = faults.length === 1 ? 'One gallery picture' : `${faults.length} gallery pictures`
  notify('warning', `${subject} cannot be shown. ${faults[0]}`)
}

export function connectGallery(): void {
  const latest = () => useGallery.getState().entries[0]
  const enabled = () => useGallery.getState().entries.length > 0
  registerActions('gallery', [
    {
      id: 'gallery.viewLatest',
      label: 'View Latest Picture',
      menu: { name: 'Render', order: 800 },
      enabled,
      run: () => viewPicture(latest()),
    },
    {
      id: 'gallery.exportLatest',
      label: 'Export Latest Picture…',
      icon: ImageDown,
      keys: ['CmdOrCtrl+E'],
      menu: { name: 'File', order: 300 },
      enabled,
      run: () => exportPicture(latest()),
    },
  ])
  actionsDependOn(useGallery)
  void reportFailure(loadGallery())
}
