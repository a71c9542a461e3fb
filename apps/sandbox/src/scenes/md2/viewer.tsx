import { Animator, Entity, Game, Md2Character, type PlaysetError } from 'playset'
import { useState, type ReactNode } from 'react'
import { DropZone, FilePicker } from '../../drop/drop-zone.js'
import type { FilesByPath } from '../../drop/dropped-files.js'
import { NoWebGL } from '../../notices.js'
import { assetsOf, BUILT_IN, type Asset, type Character } from './characters.js'
import { Choices } from './choices.js'
import { openFiles } from './open-files.js'
import { ClipList, Transport } from './playback.js'
import { Studio } from './studio.js'
import { useObjectUrls } from './use-object-urls.js'
import './viewer.css'

/** Plays the clips of Playset's characters, or of any MD2 model that is dropped on it. */
export default function Viewer(): ReactNode {
  const [character, setCharacter] = useState(BUILT_IN[0])
  const [characters, setCharacters] = useState(BUILT_IN)
  const [chosenSkin, setChosenSkin] = useState<Asset>()
  const [isArmed, setIsArmed] = useState(true)
  const [failedUrls, setFailedUrls] = useState<readonly string[]>([])
  const [problem, setProblem] = useState('')
  const assets = characters.flatMap(assetsOf)
  useObjectUrls(assets.map(({ url }) => url))

  // Of those with one name, the newest that loads.
  const skins = character.skins
    .filter(({ url }) => !failedUrls.includes(url))
    .filter((each, _, all) => each === all.find(({ name }) => name === each.name))
  const skin = skins.find((each) => each === chosenSkin) ?? skins.at(0)

  function show(next: Character): void {
    setCharacter(next)
    setChosenSkin(undefined)
    setProblem('')
  }

  async function open(given: FilesByPath | Promise<FilesByPath>): Promise<void> {
    try {
      const files = [...(await given).values()]
      if (files.length === 0) return
      const opened = await openFiles(files, character)
      // There is one place for a model of one's own. A further skin or weapon changes a character where it is.
      const place = opened.fit ? BUILT_IN.length : characters.indexOf(character)
      setCharacters((known) => known.toSpliced(place, 1, opened))
      setIsArmed(true)
      show(opened)
    } catch (error) {
      setProblem((error as Error).message)
    }
  }

  /** A skin proves to be bad only as it loads. It then leaves the list, and the next one shows. */
  function report({ message, url }: PlaysetError): void {
    if (url) setFailedUrls((urls) => [...urls, url])
    setProblem(assets.reduce((text, asset) => text.replaceAll(asset.url, () => asset.name), message))
  }

  const hud = (
    <>
      <aside className="panel">
        <Choices
          legend="Character"
          options={characters}
          chosen={character}
          nameOf={(each) => (each.fit ? `Your ${each.model.name}` : each.model.name)}
          onChoose={show}
        />
        <Choices legend="Skin" options={skins} chosen={skin} nameOf={({ name }) => name} onChoose={setChosenSkin} />
        {character.weapon && (
          <label>
            <input type="checkbox" checked={isArmed} onChange={() => setIsArmed(!isArmed)} />
            Weapon
          </label>
        )}
        <ClipList target="character" />
        <FilePicker onPick={open}>
          <strong>Open your own</strong>
          Drop or pick an MD2 file, with its skins and a weapon.md2 if it has them.
        </FilePicker>
      </aside>
      <Transport key={character.model.url} target="character" />
    </>
  )

  return (
    <DropZone onDrop={open} problem={problem}>
      <Game keyboard="window" hud={hud} fallback={<NoWebGL />} onError={report}>
        <Studio character={character} />
        <Entity key={character.model.url} name="character">
          <Md2Character
            src={character.model.url}
            skin={skin?.url}
            weapon={isArmed ? character.weapon?.url : undefined}
            weaponSkin={character.weaponSkin?.url}
            {...character.fit}
          />
          <Animator />
        </Entity>
      </Game>
    </DropZone>
  )
}
