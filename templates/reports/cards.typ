#import "style.typ": *
#show: styled.with(data.title)
#set page(paper: "a4", margin: 8mm, flipped: not data.suited)
#set align(center + horizon)

#for (index, mark) in data.marks.enumerate() {
  pagebreak(weak: true)
  if not data.suited {
    let colour = colours.at(calc.rem(index, colours.len()))
    grid(columns: 5, ..data.values.map(value => number-card(55mm, value, colour, mark: mark)))
  } else {
    let cards = range(4).map(suit => data.values.map(value => suit-card(62mm, value, suit, mark: mark)))
    grid(columns: 3, ..cards.flatten())
  }
}
