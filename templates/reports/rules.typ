#import "style.typ": *
#show: styled.with(data.title)
#set page(paper: "a4", margin: (x: 22mm, y: 20mm))
#set text(size: 12.5pt)
#show heading.where(level: 1): set text(size: 34pt)
#show heading.where(level: 2): set block(above: 8mm, below: 4mm)

= #data.title
#text(size: 16pt, fill: green, strong(data.aim))

== #data.headings.need
#data.need

== #data.headings.steps
#enum(spacing: 1.1em, ..data.steps)

#block(above: 8mm, fill: tint, radius: 4mm, inset: 6mm, width: 100%, align(center, {
  let cards = data.example_cards.enumerate().map(((index, value)) => if not data.suited {
    number-card(22mm, value, colours.at(index))
  } else {
    suit-card(22mm, value, calc.rem(index * 3, 4))
  })
  pdf.artifact(stack(dir: ltr, spacing: 3mm, ..cards))
  block(text(size: 17pt, strong(data.example_sum)))
  data.example
}))

== #data.headings.tips
#list(spacing: 1em, ..data.tips)
