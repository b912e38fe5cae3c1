// A page for each picture, which fills it.
#let data = json(bytes(sys.inputs.data))
#set document(title: data.title, date: none)
#for each in data.pages {
  page(
    width: each.across * 1pt,
    height: each.down * 1pt,
    margin: 0pt,
    fill: none,
    place(image(each.file, width: 100%, height: 100%, fit: "stretch")),
  )
}
