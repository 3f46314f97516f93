// What all PDFs share: the data, the colours, the type and the card faces.
#let data = json(bytes(sys.inputs.data))
#let ink = rgb("#1d2b36")
#let green = rgb("#14634a")
#let soft = rgb("#4d5c68")
#let tint = rgb("#f6f1e6")
#let colours = ("#c8372f", "#1f5fb0", "#7a3fbf", "#cc4b00", "#0d7680", "#bb2a77", "#4b7411", "#44505c").map(rgb)

#let styled(title, body) = {
  set document(title: title)
  set text(font: ("Nunito", "Noto Sans Arabic"), size: 11.5pt, fill: ink, lang: data.language)
  show heading.where(level: 2): set text(size: 14pt, fill: green)
  show " × ": "\u{a0}×\u{a0}"
  body
}

#let card(width, value, colour, mark, face) = box(width: width, height: width * 1.42, radius: width * 0.07, stroke: 0.5pt + soft, fill: white, {
  set text(fill: colour, weight: "extrabold", size: width * 0.17)
  let index = if value in (6, 9) { underline(offset: 0.12em, str(value)) } else { str(value) }
  place(top + left, dx: width * 0.06, dy: width * 0.08, index)
  place(bottom + right, dx: -width * 0.06, dy: -width * 0.08, rotate(180deg, index))
  place(bottom + left, dx: width * 0.06, dy: -width * 0.05, text(size: 7pt, weight: "regular", fill: soft, mark))
  face
})

#let number-card(width, value, colour, mark: none) = card(width, value, colour, mark, place(center + horizon, {
  set text(size: width * 0.72)
  if value in (6, 9) { underline(offset: 0.08em, str(value)) } else { str(value) }
}))

// Where the pips of 1 to 9 lie, as columns -1 to 1 and rows -1 to 1.
#let corners = ((-1, -1), (1, -1), (-1, 1), (1, 1))
#let sides = corners + ((-1, 0), (1, 0))
#let pips = (
  ((0, 0),), ((0, -1), (0, 1)), ((0, -1), (0, 0), (0, 1)), corners, corners + ((0, 0),), sides,
  sides + ((0, -0.5),), sides + ((0, -0.5), (0, 0.5)),
  corners + ((-1, -0.33), (1, -0.33), (-1, 0.33), (1, 0.33), (0, 0)),
)
#let suit-card(width, value, suit, mark: none) = card(width, value, if suit < 2 { colours.first() } else { ink }, mark, {
  let pip = text(font: "DejaVu Sans Mono", weight: "regular", size: width * 0.3, ("♥", "♦", "♠", "♣").at(suit))
  for (column, row) in pips.at(value - 1) {
    place(center + horizon, dx: column * width * 0.19, dy: row * width * 0.4, pip)
  }
})
