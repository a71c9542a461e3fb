// Runs before each test file of a worker that runs many. Playset's modules, and with them the page's list of definitions, are
// evaluated anew, as in a new process. Libraries stay loaded, and no module is fetched again.
import { vi } from 'vitest'

vi.resetModules()
