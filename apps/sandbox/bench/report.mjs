const figure = (value) => (value >= 100 ? Math.round(value).toLocaleString('en') : String(+value.toPrecision(2)))

/** @param {import('./harness/row.js').Row} row */
function cellsOf({ work, unit, playset, against, value, atLeast, atMost }) {
  const own = `${figure(playset)} ${unit}`.trim()
  const verdict = (met) => (met ? 'met' : 'MISSED')
  if (against === undefined) {
    return [work, own, '', '', atMost === undefined ? '' : `at most ${atMost}: ${verdict(playset <= atMost)}`]
  }
  const other = `${against}: ${figure(value)} ${unit}`.trim()
  const cost = playset / value
  if (atMost !== undefined) {
    return [work, own, other, `${cost.toFixed(2)} of it`, `at most ${atMost}: ${verdict(cost <= atMost)}`]
  }
  const ratio = cost <= 1 ? `${(1 / cost).toFixed(1)}× less` : `${cost.toFixed(1)}× more`
  return [work, own, other, ratio, atLeast === undefined ? '' : `${atLeast}× less: ${verdict(1 / cost >= atLeast)}`]
}

/** Prints a Markdown table. */
export function printTable(rows) {
  const lines = [['Work', 'Playset', 'Against', 'Ratio', 'Target'], ...rows.map(cellsOf)]
  const widths = lines[0].map((_, column) => Math.max(...lines.map((cells) => cells[column].length)))
  const rule = widths.map((width) => '-'.repeat(width))
  for (const cells of lines.toSpliced(1, 0, rule)) {
    console.log(`| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
  }
}

/** Prints the functions that took the most time of their own. */
export function printProfile(heading, { nodes }) {
  console.error(`\n${heading}`)
  const samples = new Map()
  for (const { callFrame, hitCount } of nodes) {
    const name = `${callFrame.functionName || '(anonymous)'} ${callFrame.url.split('/').at(-1)}:${callFrame.lineNumber}`
    samples.set(name, (samples.get(name) ?? 0) + hitCount)
  }
  for (const [name, count] of [...samples].toSorted((a, b) => b[1] - a[1]).slice(0, 50)) {
    console.error(String(count).padStart(7), name)
  }
}
