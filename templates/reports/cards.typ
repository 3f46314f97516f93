#import "style.typ": *
#show: styled.with(data.title)
#set page(paper: "a4", margin: 8mm, flipped: data.game == "multiples")
#set align(center + horizon)

#for (index, mark) in data.marks.enumerate() {
  pagebreak(weak: true)
  if data.game == "multiples" {
    let colour = colours.at(calc.rem(index, colours.len()))
    grid(columns: 5, ..range(1, 11).map(value => number-card(55mm, value, colour, mark: mark)))
  } else {
    let cards = range(4).map(suit => range(1, 10).map(value => suit-card(62mm, value, suit, mark: mark)))
    grid(columns: 3, ..cards.flatten())
  }
}
