/** @typedef {(x: number, y: number, old: string) => string | false | undefined} Shader */

/** A grid of palette letters, with '.' where it is clear. */
export class Picture {
  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.width = width
    this.height = height
    this.pixels = Array.from({ length: width * height }, () => '.')
  }

  /** @param {number} x @param {number} y */
  at(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? this.pixels[y * this.width + x] : '.'
  }

  /** Sets each pixel for which the shader gives a colour. @param {Shader} shader */
  paint(shader) {
    this.pixels = this.pixels.map((old, i) => shader(i % this.width, Math.floor(i / this.width), old) || old)
    return this
  }

  /** @param {number} left @param {number} top @param {number} width @param {number} height @param {string} colour */
  box(left, top, width, height, colour) {
    return this.paint((x, y) => x >= left && y >= top && x < left + width && y < top + height && colour)
  }

  /**
   * An ellipse, lit from the upper left.
   * @param {number} cx @param {number} cy @param {number} rx @param {number} ry
   * @param {string} ramp colours from dark to light
   * @param {(x: number, y: number) => number} grain added to the light
   */
  ball(cx, cy, rx, ry, ramp, grain = () => 0) {
    return this.paint((x, y) => {
      const [u, v] = [(x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry]
      const light = 1.05 - Math.hypot(u + 0.3, v + 0.5) * 0.66 + grain(x, y)
      return u * u + v * v <= 1 && ramp[Math.max(0, Math.min(ramp.length - 1, Math.floor(light * ramp.length)))]
    })
  }

  /** @param {Picture} other */
  stamp(other, left = 0, top = 0) {
    other.pixels.forEach((colour, i) => {
      const [x, y] = [left + (i % other.width), top + Math.floor(i / other.width)]
      if (colour !== '.' && x >= 0 && y >= 0 && x < this.width && y < this.height)
        this.pixels[y * this.width + x] = colour
    })
    return this
  }

  outline(colour = 'k') {
    return this.paint((x, y, old) => {
      const around = this.at(x - 1, y) + this.at(x + 1, y) + this.at(x, y - 1) + this.at(x, y + 1)
      return old === '.' && around !== '....' && colour
    })
  }

  /** Swaps each colour of `from` for the one at the same place in `to`. @param {string} from @param {string} to */
  recoloured(from, to) {
    return picture(this.width, this.height, (x, y) => to[from.indexOf(this.at(x, y))] ?? this.at(x, y))
  }

  mirrored() {
    return picture(this.width, this.height, (x, y) => this.at(this.width - 1 - x, y))
  }

  /** A quarter turn clockwise. */
  turned() {
    return picture(this.height, this.width, (x, y) => this.at(y, this.height - 1 - x))
  }

  /** @param {number} left @param {number} top @param {number} width @param {number} height */
  cropped(left, top, width, height) {
    return new Picture(width, height).stamp(this, -left, -top)
  }
}

/** @param {number} width @param {number} height @param {Shader} [shader] */
export const picture = (width, height, shader = () => false) => new Picture(width, height).paint(shader)

/** A picture from rows of palette letters, parted by white space. @param {string} text */
export function drawing(text) {
  const rows = text.trim().split(/\s+/)
  return picture(Math.max(...rows.map((row) => row.length)), rows.length, (x, y) => rows[y][x])
}
