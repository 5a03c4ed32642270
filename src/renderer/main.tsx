import '@fontsource-variable/inter'
import './theme.css'
import { createRoot } from 'react-dom/client'
import { registerEditingActions } from './actions/editing'
import { connectKeyboard } from './actions/keyboard'
import { App } from './App'
import { connectDesktop } from './desktop/connect'

registerEditingActions()
connectKeyboard()
// Drawing waits for the first scene, so that no edit is made to one that is about to be replaced.
await connectDesktop()
createRoot(document.getElementById('root')!).render(<App />)
