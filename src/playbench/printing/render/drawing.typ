// One SVG file in its own proportions, with its longer side as given.
#let data = json(bytes(sys.inputs.data))
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#context {
  let size = measure(image(data.file))
  let zoom = data.side * 1pt / calc.max(size.width, size.height)
  image(data.file, width: zoom * size.width, height: zoom * size.height)
}
