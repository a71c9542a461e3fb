import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { Sandbox } from './sandbox.js'
import './sandbox.css'

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <Sandbox requested={new URLSearchParams(location.search).get('scene')} />
  </StrictMode>,
)
