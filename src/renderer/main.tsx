import '@fontsource-variable/inter'
import './theme.css'
import { createRoot } from 'react-dom/client'
import { connectActions } from './actions/connect'
import { App } from './App'
import { connectDesktop } from './desktop/connect'

connectActions()
// Drawing waits for the first scene, so that no edit is made to one that is about to be replaced.
await connectDesktop()
createRoot(document.getElementById('root')!).render(<App />)
