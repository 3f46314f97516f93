#import "style.typ": *
#show: styled.with(data.title)

#let bold(words) = text(weight: "extrabold", words)
#let rule = 0.6pt + luma(150)
// A long run of letters would otherwise leave the page.
#let name(words) = { show regex("\S{20}"): run => run + sym.zws; words }

// Four to a row, as on the page on which the teacher marks them.
#let questions(sheet, height) = {
  let longest = calc.max(..sheet.questions.map(parts => parts.join().clusters().len()))
  grid(
    columns: (1fr,) * 4, rows: height, stroke: rule, inset: (x: 1.6mm), align: center + horizon,
    ..sheet.questions.enumerate(start: 1).map(((number, parts)) => {
      place(top + left, dy: 1.4mm, text(size: 8pt, fill: soft, str(number)))
      set text(size: if longest > 12 { 11.5pt } else { 14pt }, weight: "bold")
      v(2mm)
      parts.join(box(width: if longest > 12 { 9mm } else { 13mm }, height: 0.8em, outset: (bottom: 1.2mm), stroke: (bottom: 0.8pt + ink)))
    }),
  )
}

#let content(sheet, size, height) = {
  set text(size: size)
  set par(leading: 0.55em)
  show heading: set block(above: 1.5em, below: 0.8em)
  show heading.where(level: 1): set text(size: if sheet.name.clusters().len() > 36 { 15pt } else { 24pt })

  grid(columns: (1fr, auto), text(fill: green, size: 14pt, bold(sheet.title)), text(fill: soft, sheet.code))
  block(above: 5mm, below: 4mm, heading(level: 1, name(sheet.name)))
  text(fill: soft, name(sheet.details.join("  ·  ")))
  if sheet.ladder != () {
    heading(level: 2, sheet.ladder_title)
    let lines = sheet.ladder.chunks(calc.ceil(sheet.ladder.len() / 3))
    block(stroke: rule, inset: 3.5mm, grid(columns: (1fr,) * 3, ..lines.map(some => {
      set par(leading: 0.9em)
      text(weight: "bold", some.join(linebreak()))
    })))
  }
  if sheet.ways != () {
    heading(level: 2, sheet.ways_title)
    grid(columns: (1fr,) * sheet.ways.len(), column-gutter: 3mm, inset: 3.5mm, stroke: rule, ..sheet.ways.map(way => {
      text(size: 1.4em, bold(way.fact))
      block(above: 3mm, text(size: 0.95em, way.steps.join(linebreak())))
    }))
  }
  heading(level: 2, sheet.questions_title)
  questions(sheet, height)
  if sheet.game != none {
    heading(level: 2, sheet.game.title)
    text(size: 0.95em, enum(spacing: 0.8em, ..sheet.game.steps))
  }
}

#for sheet in data.pages {
  set text(lang: sheet.language)
  let footer = text(size: 8.5pt, fill: soft, sheet.footer)
  // However long the name and the game, it stays one page.
  page(paper: "a4", margin: (x: 14mm, top: 14mm, bottom: 22mm), footer: footer, layout(room => {
    let attempts = ((12.5pt, 22mm), (11.5pt, 19mm), (10.5pt, 16mm), (9pt, 13mm))
    let drawn(attempt) = block(width: room.width, content(sheet, ..attempt))
    let best = attempts.find(attempt => measure(drawn(attempt)).height < room.height)
    if best != none { drawn(best) } else {
      scale(y: room.height - 1mm, x: auto, reflow: true, drawn(attempts.last()))
    }
  }))
}

#page(paper: "a4", margin: 12mm, {
  let most = calc.max(..data.pages.map(sheet => sheet.answers.len()))
  heading(level: 1, data.key.title)
  text(fill: soft, name(data.title))
  set text(size: 8.5pt)
  table(
    columns: (1fr, 12mm) + (6.6mm,) * most,
    align: (x, _) => horizon + if x < 2 { left } else { center },
    inset: (x: 0.5mm, y: 2.4mm),
    fill: (_, y) => if calc.odd(y) { luma(240) },
    // A line after every four answers, where a row of the sheet ends.
    stroke: (x, _) => if calc.rem(x, 4) == 2 { (left: rule) },
    table.header(bold(data.key.name), bold(data.key.code), ..range(most).map(n => bold(str(n + 1)))),
    ..data.pages.map(sheet => (
      bold(name(sheet.name)), sheet.code, ..range(most).map(n => str(sheet.answers.at(n, default: ""))),
    )).flatten(),
  )
})
