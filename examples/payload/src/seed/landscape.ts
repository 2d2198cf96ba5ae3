import sharp from 'sharp'

const WIDTH = 1600
const HEIGHT = 720
const RIDGES = 5

/** Ridges under a low sun, as a JPEG. Each hue gives other hills. */
export function landscape(hue: number): Promise<Buffer> {
  const ridges = Array.from({ length: RIDGES }, (_, ridge) => {
    const points = Array.from({ length: 81 }, (_, step) => {
      const wave = (length: number) => Math.sin(step / length + hue * (ridge + 1) + ridge * length) * length
      return `${step * 20},${Math.round(290 + ridge * 85 + 5 * wave(9) + 7 * wave(3.1) + 5 * wave(1.1))}`
    })
    const colour = `hsl(${hue + ridge * 6}, 30%, ${68 - ridge * 12}%)`
    return `<polygon points="0,${HEIGHT} ${points.join(' ')} ${WIDTH},${HEIGHT}" fill="${colour}"/>`
  })
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}">
    <linearGradient id="sky" x2="0" y2="0.5">
      <stop stop-color="hsl(${hue + 30}, 45%, 74%)"/><stop offset="1" stop-color="hsl(35, 90%, 88%)"/>
    </linearGradient>
    <rect width="100%" height="100%" fill="url(#sky)"/>
    <circle cx="${250 + ((hue * 37) % 1100)}" cy="190" r="70" fill="#fffaf0"/>
    ${ridges.join('')}
  </svg>`
  return sharp(Buffer.from(svg)).jpeg({ quality: 85 }).toBuffer()
}
