import { AmbientLight, DirectionalLight, Embed, Entity } from 'playset'
import type { ReactNode } from 'react'
import { CHAPTERS, SHELF, type Exhibit } from './catalogue.js'
import { Product } from './product.js'
import './embeds.css'

/** An article with 40 views in it. */
export default function Embeds(): ReactNode {
  return (
    <article className="toy-box">
      <header>
        <div className="lead">
          <h1>The toy box</h1>
          <p>Forty small worlds on one page, drawn by one WebGL context. Drag any of them to turn it.</p>
          <Product />
        </div>
        <div className="shelf">
          {SHELF.map((exhibit) => (
            <Card key={exhibit.name} {...exhibit} />
          ))}
          <p>
            A click or <b>Enter</b> activates a toy: arrows turn, <b>Shift</b> pans and the wheel zooms. <b>Esc</b> lets
            go.
          </p>
        </div>
      </header>
      {CHAPTERS.map(({ title, text, exhibits }) => (
        <section key={title}>
          <h2>{title}</h2>
          <p>{text}</p>
          <div className="row">
            {exhibits.map((exhibit) => (
              <Card key={exhibit.name} {...exhibit} />
            ))}
          </div>
        </section>
      ))}
    </article>
  )
}

function Card({ name, scene, turns }: Exhibit): ReactNode {
  return (
    <figure>
      <Embed alt={name} className="card-view" autoRotate={turns} interactionPrompt="none">
        <Entity>
          <DirectionalLight direction={[-0.1, -0.8, -0.7]} intensity={0.7} />
          <AmbientLight intensity={0.45} />
        </Entity>
        {scene}
      </Embed>
      <figcaption>{name}</figcaption>
    </figure>
  )
}
