// Typesets a tree of nodes. A string is always set as plain text.
#let data = json(bytes(sys.inputs.data))
#let accent = rgb(data.accent)
#set document(title: data.title, date: none)
#set text(font: data.fonts, size: 10pt, fill: luma(25))
#set par(leading: 0.62em, spacing: 1em)
#set list(marker: text(fill: accent, sym.bullet))
#show heading: set text(fill: accent, weight: 900)
#show heading: set block(above: 1.5em, below: 0.8em)
#show heading.where(level: 1): set text(24pt)
#show heading.where(level: 2): set text(14pt)
#show heading.where(level: 3): set text(11pt)
#set table(inset: (x: 5pt, y: 4.5pt), stroke: (_, y) => (bottom: if y == 0 { 0.8pt + accent } else { 0.3pt + luma(190) }))
#show table: set text(8.5pt)
#set table.cell(breakable: false)

#let show-node(node) = {
  if type(node) == str { return text(node) }
  let parts = node.parts.map(show-node)
  let body = parts.sum(default: [])
  if node.kind == "run" {
    if node.before != 0 { h(node.before * 1em) }
    text(font: node.font, node.letters)
    if node.after != 0 { h(node.after * 1em) }
  }
  else if node.kind == "heading" { heading(level: node.level, body) }
  else if node.kind == "paragraph" { body + parbreak() }
  else if node.kind in ("strong", "code") { strong(body) }
  else if node.kind == "mark" { text(0.78em, fill: luma(100), weight: 400, body) }
  else if node.kind == "upright" { rotate(-90deg, reflow: true, box(width: 5.6em, body)) }
  else if node.kind == "em" { emph(body) }
  else if node.kind == "hardbreak" { linebreak() }
  else if node.kind == "hr" { line(length: 100%, stroke: 0.3pt) }
  else if node.kind == "bullet_list" { list(..parts) }
  else if node.kind == "ordered_list" { enum(start: node.start, ..parts) }
  else if node.kind == "blockquote" { block(inset: (left: 8pt, y: 3pt), stroke: (left: 1.5pt + accent), body) }
  else if node.kind == "picture" { align(center, box(radius: 3mm, clip: true, image(node.file, width: 120mm))) }
  else if node.kind == "table" {
    table(
      columns: node.shares.map(share => if share == 0 { auto } else { share * 1fr }),
      align: (_, y) => if y == 0 { bottom } else { top },
      table.header(..parts.slice(0, node.shares.len()).map(strong)),
      ..parts.slice(node.shares.len()),
    )
  } else { body }
}
#set page(
  paper: data.paper,
  margin: (x: 20mm, top: 18mm, bottom: 22mm),
  footer: context text(
    8pt,
    fill: luma(90),
    [#show-node(data.version) #h(1fr) #counter(page).display("1 / 1", both: true)],
  ),
)
#data.nodes.map(show-node).sum(default: [])
