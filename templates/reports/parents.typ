#import "style.typ": *
#show: styled.with(data.pages.first().kicker + if data.pages.len() == 1 { ": " + data.pages.first().name })

#let bar(values) = pdf.artifact(box(width: 38mm, height: 0.85em, baseline: 0.1em, {
  place(rect(width: 100%, height: 100%, radius: 2mm, stroke: 0.5pt + soft))
  place(rect(width: values.good * 100%, height: 100%, radius: 2mm, fill: green))
  if values.guessing != none {
    place(dx: values.guessing * 100% - 1.4pt, dy: -0.2em, rect(width: 2.8pt, height: 1.25em, fill: ink, stroke: 0.8pt + white))
  }
}))

#let results(report, room) = {
  table(
    columns: (auto, auto, 1fr, auto),
    align: horizon,
    inset: (x: 2mm, y: room * 0.8),
    stroke: (_, y) => (bottom: if y == 0 { 1pt + ink } else { 0.4pt + luma(190) }),
    table.header(..report.columns.map(name => text(size: 0.85em, strong(name)))),
    ..report.rows.map(row => (
      row.title,
      str(row.games),
      if row.bar != none [#bar(row.bar) #h(2mm) #row.count] else [–],
      strong(row.level),
    )).flatten(),
  )
  block(above: room, text(size: 0.8em, fill: soft, report.key))
}

#let content(report, size, room) = {
  set text(size: size)
  set par(spacing: room * 1.3)
  show heading.where(level: 1): set text(size: size * if report.name.len() > 40 { 1.3 } else { 2.4 })
  show heading.where(level: 2): set text(size: size * 1.2)
  show heading: set block(above: room * 2, below: room * 1.3)

  text(fill: green, weight: "extrabold", report.kicker)
  heading(level: 1, report.name)
  text(fill: soft, report.details.join("  ·  "))
  block(above: room * 2.2, below: room * 2, text(size: 1.1em, {
    report.summary.first()
    for line in report.summary.slice(1) [#linebreak()#strong(line)]
  }))
  if report.note != none {
    block(stroke: (left: 2.5pt + green), inset: (left: 4mm, y: 1mm), below: room * 2)[#strong(report.note.title) \ #report.note.text]
  }
  if report.rows.len() > 0 { results(report, room) }
  if report.chart != none {
    heading(level: 2, report.chart.title)
    image(bytes(report.chart.svg), alt: report.chart.alt, width: 100% * calc.min(1, room / 2.4mm + 0.3))
    if report.chart.key != none { block(above: room, text(size: 0.8em, fill: soft, report.chart.key)) }
  }
  if report.at_home != none { block(above: room * 2, fill: tint, radius: 4mm, inset: room * 1.8, width: 100%, {
    heading(level: 2, report.at_home.title)
    enum(spacing: room, ..report.at_home.steps)
  }) }
}

#for report in data.pages {
  set text(lang: report.language)
  let footer = text(size: 8.5pt, fill: soft, {
    report.footer
    if report.demo != none [ #strong(report.demo)]
  })
  // However many rows and however long the note, it stays one page.
  page(paper: "a4", margin: (x: 18mm, top: 16mm, bottom: 20mm), footer: footer, layout(room => {
    let attempts = ((11pt, 2.8mm), (10pt, 2.1mm), (9pt, 1.5mm), (7.5pt, 1mm), (6.5pt, 0.6mm))
    let fits(attempt) = measure(width: room.width, content(report, ..attempt)).height < room.height
    let best = attempts.find(fits)
    content(report, ..if best == none { attempts.last() } else { best })
  }))
}
