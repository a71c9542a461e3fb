import { Camera, Click, Clickable, MeshRenderer, Transform } from 'playset'
import { BoxGeometry, Mesh, Raycaster, Vector2 } from 'three'
import { race } from '../harness/measure.js'
import { gameRig } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

const COUNT = 100_000
const PLACES = 20

/** Where the nth pick goes, in pixels of the rig's 640 × 360 canvas. */
const placeOf = (n: number): [number, number] => [220 + (n % PLACES) * 10, 90 + ((n * 7) % PLACES) * 9]

export default async function picking(): Promise<Row[]> {
  const rig = await gameRig(null)
  const { world } = rig
  const random = (size: number): number => (world.random() - 0.5) * size
  const geometry = new BoxGeometry()
  world.spawn(Camera, [Transform, { position: [0, 0, 150] }])
  const meshes = Array.from({ length: COUNT }, () => {
    const position = [random(150), random(150), random(150)]
    const rotation = [random(3), random(3), random(3)]
    const entity = world.spawn(MeshRenderer, Clickable, [Transform, { position, rotation }])
    const mesh = new Mesh(geometry)
    mesh.matrixWorld.fromArray(world.worldMatrix(entity))
    mesh.userData = { entity }
    return mesh
  })
  rig.verifyThenStub()

  // Each sums the entities that it finds, weighted by the pick that found them.
  const sums = { playset: 0, three: 0 }
  const turns = { playset: 0, three: 0 }
  world.on(Click, ({ entity }) => (sums.playset += entity * turns.playset))
  const canvas = rig.state.gl.domElement
  const { left, top, width, height } = canvas.getBoundingClientRect()
  function tap(): void {
    const [x, y] = placeOf(turns.playset++)
    const init = { clientX: left + x, clientY: top + y, pointerType: 'touch', isPrimary: true, bubbles: true }
    for (const type of ['pointerdown', 'pointerup']) canvas.dispatchEvent(new PointerEvent(type, init))
    world.step()
  }
  const raycaster = new Raycaster()
  function raycast(): void {
    const [x, y] = placeOf(turns.three++)
    raycaster.setFromCamera(new Vector2((x / width) * 2 - 1, 1 - (y / height) * 2), rig.state.get().camera)
    sums.three += (raycaster.intersectObjects(meshes, false)[0]?.object.userData.entity ?? 0) * turns.three
  }

  const ms = await race({ playset: { run: tap }, three: { run: raycast } }, { warmUp: PLACES, samples: 15 })
  checkEqual('what was picked', sums)
  const work = 'A pick among 100k boxes'
  return [{ work, unit: 'ms', playset: ms.playset, against: "three's raycast", value: ms.three, atLeast: 10 }]
}
