#import "style.typ": *
#show: styled.with(data.pages.first().kicker + if data.pages.len() == 1 { ": " + data.pages.first().name })

// Each state differs in fill and in outline, so that a photocopy still tells them apart.
#let looks = (
  known: (fill: green, stroke: 0.8pt + green, ink: white),
  shaky: (fill: rgb("#ffe9a8"), stroke: 0.8pt + rgb("#7d5300"), ink: ink),
  missing: (fill: white, stroke: (paint: rgb("#b3302a"), thickness: 1.1pt, dash: (2pt, 1.4pt)), ink: rgb("#b3302a")),
  unseen: (fill: luma(240), stroke: none, ink: luma(105)),
)

#let tile(cell, width, height, label: none) = {
  let look = looks.at(cell.state)
  box(width: width, height: height, radius: 0.2em, fill: look.fill, stroke: look.stroke, if label != none {
    align(center + horizon, text(size: 0.78em, weight: "extrabold", fill: look.ink, label))
  })
}

#let strip(cells, width, gap, draw) = figure(alt: cells.map(cell => cell.alt).join(", "), stack(
  dir: ltr, spacing: gap, ..cells.map(cell => draw(cell, (width + gap) / cells.len() - gap)),
))

#let fact-map(map, room) = {
  let has-then = map.then != none
  let caption(column) = text(size: 0.8em)[#column.label \ #strong(column.text)]
  let only-if-then(cell) = if has-then { (cell,) } else { () }
  table(
    columns: (auto, ..only-if-then(auto), auto, 1fr),
    align: (_, y) => if y == 0 { bottom } else { horizon },
    inset: (x, _) => (left: if x == 0 { 0mm } else { 3mm }, y: room * 0.5),
    stroke: (bottom: 0.4pt + luma(200)),
    table.header(
      text(size: 1.2em, fill: green, strong(map.title)),
      ..only-if-then(if has-then { caption(map.then) }),
      caption(map.now),
      [],
    ),
    ..map.rows.map(row => (
      block(width: 29mm, text(size: 0.9em, strong(row.heading))),
      ..only-if-then(if has-then { strip(row.then, 29mm, 0.7mm, (cell, width) => tile(cell, width, 0.9em)) }),
      strip(row.now, 66mm, 0.8mm, (cell, width) => tile(cell, width, 1.5em, label: cell.text)),
      { set par(leading: 0.4em); text(size: 0.8em)[#strong(row.level) #text(fill: soft, row.remarks.map(each => " · " + each).join())] },
    )).flatten(),
  )
  block(above: room, text(size: 0.8em, fill: soft, map.key.map(cell => box[#box(baseline: 0.2em, tile(cell, 1em, 1em)) #cell.alt]).join(h(1.5em))))
}

#let panels(room, parts, ..look) = grid(
  columns: (1fr,) * parts.len(), column-gutter: 3mm, inset: room * 1.3, ..look, ..parts,
)

#let content(report, size, room) = {
  set text(size: size)
  set par(spacing: room * 1.3, leading: 0.55em)
  show heading.where(level: 1): set text(size: size * if report.name.len() > 40 { 1.3 } else { 2.2 })
  show heading.where(level: 2): set text(size: size * 1.2)
  show heading: set block(above: room * 2.2, below: room * 1.2)

  text(fill: green, weight: "extrabold", report.kicker)
  heading(level: 1, report.name)
  text(fill: soft, report.details.join("  ·  "))
  block(above: room * 2, below: room * 2, panels(room, fill: tint, report.headlines.map(each => {
    text(fill: green, strong(each.label))
    block(above: room, text(size: 1.1em, strong(each.text)))
  })))
  if report.note != none {
    block(stroke: (left: 2.5pt + green), inset: (left: 4mm, y: 1mm), below: room * 2, {
      // A long run of letters would otherwise leave the page.
      show regex("\S{40}"): run => run + sym.zws
      [#strong(report.note.label) \ #report.note.text]
    })
  }
  if report.fact_map != none { fact-map(report.fact_map, room) }
  block(text(size: 0.9em, report.played))
  if report.at_home != none {
    heading(level: 2, report.facts_title)
    panels(room, stroke: 0.6pt + luma(170), report.at_home.facts.map(way => {
      text(size: 1.5em, strong(way.fact))
      block(above: room, text(size: 0.9em, way.steps.join(linebreak())))
    }))
    heading(level: 2, report.at_home.title)
    text(size: 0.9em, enum(spacing: room * 0.8, ..report.at_home.steps))
  }
}

#for report in data.pages {
  set text(lang: report.language)
  let footer = text(size: 8.5pt, fill: soft, report.footer)
  // However many rows and however long the note, it stays one page.
  page(paper: "a4", margin: (x: 16mm, top: 15mm, bottom: 18mm), footer: footer, layout(room => {
    let fitted = none
    for attempt in ((11pt, 2.6mm), (10pt, 2mm), (9pt, 1.4mm), (7.5pt, 0.9mm)) {
      fitted = block(width: room.width, content(report, ..attempt))
      if measure(fitted).height < room.height { return fitted }
    }
    scale(y: room.height - 1mm, x: auto, reflow: true, fitted)
  }))
}
