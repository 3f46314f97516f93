#import "style.typ": *
#show: styled.with(data.title)
#let (gold, dark-gold) = (rgb("#ffc93c"), rgb("#c98f00"))
#set page(paper: "a4", flipped: true, margin: 24mm, background: {
  place(center + horizon, rect(width: 100% - 20mm, height: 100% - 20mm, radius: 8mm, stroke: 4mm + gold))
  place(center + horizon, rect(width: 100% - 30mm, height: 100% - 30mm, radius: 4mm, stroke: 0.6mm + green))
})
#set align(center)

#let medal(sign) = box(width: 19mm, height: 26mm, {
  let ribbon = ((5mm, 14mm), (1mm, 25mm), (5mm, 23.5mm), (7mm, 26mm), (9.5mm, 19mm))
  place(top + left, polygon(fill: colours.first(), ..ribbon, ..ribbon.rev().map(((x, y)) => (19mm - x, y))))
  place(top + left, box(width: 19mm, height: 19mm, radius: 50%, fill: gold, stroke: 1mm + dark-gold,
    align(center + horizon, text(size: 17pt, weight: "extrabold", sign))))
})

#v(1fr)
#heading(text(size: 40pt, fill: green, data.title))
#v(1fr)
#text(size: if data.name.clusters().len() > 28 { 20pt } else { 46pt }, weight: "extrabold", data.name)
#v(2mm)
#text(size: 18pt, data.praise)
#v(1fr)
#data.signs.map(medal).join(h(3mm, weak: true))
#v(1.4fr)
#grid(columns: (1fr, 1fr), align: center + bottom,
  text(size: 14pt)[#data.school \ #data.day],
  [#line(length: 70mm, stroke: 0.5pt + soft) #text(fill: soft, data.signature)],
)
#if data.demo != none { text(size: 9pt, fill: soft, data.demo) }
