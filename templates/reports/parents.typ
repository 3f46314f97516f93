#import "style.typ": *
#show: styled.with(data.kicker + ": " + data.name)
#set page(paper: "a4", margin: (x: 20mm, top: 18mm, bottom: 22mm), footer: {
  set text(size: 9pt, fill: soft)
  data.footer
  if data.demo != none [ #strong(data.demo)]
})
#show heading.where(level: 1): set text(size: if data.name.len() > 40 { 16pt } else { 28pt })

#let bar(values) = pdf.artifact(box(width: 46mm, height: 3.6mm, {
  place(rect(width: 100%, height: 100%, radius: 2mm, stroke: 0.5pt + soft))
  place(rect(width: values.good * 100%, height: 100%, radius: 2mm, fill: green))
  place(dx: values.guessing * 100% - 1pt, dy: -1mm, rect(width: 2.4pt, height: 5.6mm, fill: ink, stroke: 0.8pt + white))
}))

#let content(room) = {
  text(fill: green, weight: "extrabold", data.kicker)
  v(-3mm)
  heading(level: 1, data.name)
  text(fill: soft, data.details.join("  ·  "))
  v(room * 2)
  text(size: 1.15em, data.summary.first())
  for line in data.summary.slice(1) { block(above: room * 1.5, text(size: 1.15em, strong(line))) }
  v(room * 2)

  if data.rows.len() > 0 {
    table(
      columns: (auto, auto, 1fr, auto),
      align: horizon,
      inset: (x: 2.5mm, y: room),
      stroke: (_, y) => (bottom: if y == 0 { 1pt + ink } else { 0.4pt + luma(190) }),
      table.header(..data.columns.map(name => text(size: 0.85em, strong(name)))),
      ..data.rows.map(row => (
        text(size: 1.2em, strong(str(row.multiple))),
        str(row.games),
        if row.bar != none [#bar(row.bar) #h(2mm) #row.count] else [–],
        strong(row.level),
      )).flatten(),
    )
    text(size: 0.82em, fill: soft, data.key)
    v(room * 2)
  }

  block(fill: tint, radius: 4mm, inset: 6mm, width: 100%, {
    heading(level: 2, data.at_home.title)
    v(1mm)
    enum(spacing: 0.9em, ..data.at_home.steps)
  })
}

// However many multiples and however long the names, it stays one page.
#layout(page => {
  let attempts = ((11.5pt, 3mm), (10.5pt, 2mm), (9.5pt, 1.3mm), (8pt, 0.8mm))
  let sized(attempt) = text(size: attempt.first(), content(attempt.last()))
  let fits(attempt) = measure(width: page.width, sized(attempt)).height < page.height
  let best = attempts.find(fits)
  sized(if best == none { attempts.last() } else { best })
})
